"""The rules of the game: state and a command go in, and events come out.

The engine has no clock, file, network or wording. Times arrive in commands, and all chance comes
from the game's seed. Start at decide.py, which names the handler of every command.

Each part imports only those below it, and import-linter holds that order:

    decide.py     the way in
    host/         a host's commands: modkills, replacements, rulings, undo
    timing/       deadlines, pauses, reminders, outages
    players/      prods, absences, post limits, sign-ups, day actions, leaving in mid-phase
    voting/       votes as they arrive, tallies, the hold on a doubtful result
    phases/       the step from each phase to the next, and the variants
    actions/      night orders: which are legal, and which are carried out
    aftermath/    what resolved actions and deaths change
    wins/         goals, and the end of the game
    disclosure/   who is told what: role cards, chats, flips, news
    state/        the state of a game, built by applying its events
    events/       what has happened
    commands/     what is asked
    ballots/      one ballot and its count
    setups.py     setups, and dealing from them
    rules.py      the choices that a host makes
    night/        the resolution of a night's actions
    themes.py     the host's characters, cards and flavour
    links.py      lovers' pairs and executioners' marks
    roles/        roles, and the primitives that they are made of
    chance.py     shuffles that follow from the seed
    posts.py      how a post is referred to
"""
