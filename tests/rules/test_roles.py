"""A scene for every role and modifier. Dee holds it; each is played again without, and must fail.

The others are Ann (cop), Bob and Eve (vanilla), Cid (doctor), Fay (mafia roleblocker), Gus (goon).
"""

from functools import cache

import pytest

from daemon.config.catalogue import STANDARD
from engine.roles.primitives import Trait
from tests.scenes import NIGHT, night, play, votes
from tests.scenes import ROLES as PLAYERS

KILL_BOB, KILL_DEE = "Gus: kill Bob", "Gus: kill Dee"
OUT_BOB = votes("Bob", "Ann", "Cid", "Eve", "Fay")
OUT_DEE = votes("Dee", "Ann", "Cid", "Eve", "Fay")
OUT_ANN = votes("Ann", "Bob", "Cid", "Eve", "Fay")
THREE = votes("Bob", "Ann", "Cid", "Eve")

# The role, a scene, what it must show, and any other roles that differ.
ROLES = [
    ("vigilante", night("Dee: shoot Bob"), "dead: Bob."),
    ("solo serial-killer", night("Dee: kill Bob"), "dead: Bob."),
    (
        "rid-killer",
        night("Dee: ridkill Ann as cop") + night("Dee: ridkill Bob as cop"),
        "dead: Ann.",
    ),
    ("doctor", night(f"{KILL_BOB}; Dee: protect Bob"), "dead: ."),
    ("bodyguard", night(f"{KILL_BOB}; Dee: guard Bob"), "dead: Dee."),
    ("elite-bodyguard", night(f"{KILL_BOB}; Dee: guard Bob"), "dead: Dee, Gus."),
    ("roleblocker", night(f"{KILL_BOB}; Dee: block Gus"), "dead: ."),
    ("jailer", night(f"{KILL_BOB}; Dee: jail Bob"), "dead: ."),
    ("alien", night("Ann: check Bob; Dee: jail Bob"), "Ann: no result"),
    ("trapper", night(f"{KILL_BOB}; Dee: trap Gus") + "Ann: Vote: Gus", "thread: Gus is silenced"),
    ("rolestopper", night("Ann: check Bob; Dee: rolestop Bob"), "Ann: no result"),
    ("commuter", night(f"{KILL_DEE}; Dee: commute"), "dead: ."),
    ("hider", night(f"{KILL_BOB}; Dee: hide Bob"), "dead: Bob, Dee."),
    ("redirector", night(f"{KILL_BOB}; Dee: redirect Gus to Eve"), "dead: Eve."),
    ("bus-driver", night("Ann: check Bob; Dee: swap Bob and Gus"), "Ann: Bob is not town"),
    ("gun-owner", night("Ann: check Dee"), "dead: Ann."),
    ("cop", night("Dee: investigate Gus"), "Dee: Gus is not town"),
    ("rolecop", night("Dee: rolecheck Cid"), "Dee: Cid is doctor"),
    ("tracker", night(f"{KILL_BOB}; Dee: track Gus"), "Dee: Gus visited Bob"),
    ("watcher", night(f"{KILL_BOB}; Dee: watch Bob"), "Dee: Bob was visited by Gus"),
    ("framer", night("Ann: check Bob; Dee: frame Bob"), "Ann: Bob is not town"),
    ("mafia godfather", night("Ann: check Dee"), "Ann: Dee is town"),
    ("miller", night("Ann: check Dee"), "Ann: Dee is not town"),
    ("cult recruiter", night("Dee: recruit Bob"), "Bob: is Cult Vanilla"),
    ("guardian", night(KILL_BOB), "dead: ."),
    ("enslaver", night("Dee: enslave Eve") + night(KILL_DEE), "dead: Eve."),
    ("babysitter", night(f"{KILL_DEE}; Dee: babysit Bob"), "dead: Bob, Dee."),
    ("jack-of-all-trades", night("Dee: check Gus") * 2 + night("Dee: shoot Gus"), "dead: Gus."),
    ("universal-backup", night("Gus: kill Ann") + night("Dee: check Gus"), "Dee: Gus is not town"),
    (
        "role-assumer",
        OUT_ANN + night("Dee: assume Ann", "") + night("Dee: check Gus"),
        "Dee: Gus is not town",
    ),
    ("role-copier", night("Dee: copy Ann to Gus"), "Dee: Gus is not town"),
    (
        "resurrector",
        OUT_BOB + night("Dee: revive Bob", "") + "Bob: Vote: Gus\nBob: VC",
        "thread: Gus (1): Bob",
    ),
    ("follower", night("Cid: save Bob; Dee: follow Cid"), "Dee: Actions taken by Cid: protect"),
    ("voyeur", night("Cid: save Bob; Dee: observe Bob"), "Dee: Actions used on Bob: protect"),
    ("motion-detector", night("Cid: save Bob; Dee: detect Bob"), "Dee: was motion around Bob"),
    ("gunsmith", night("Dee: check Ann"), "Dee: Ann has a gun"),
    ("neapolitan", night("Dee: check Gus"), "Dee: Gus is not vanilla town"),
    ("vanilla-cop", night("Dee: check Gus"), "Dee: Gus is vanilla."),
    ("detective", night(KILL_BOB) + night("Dee: check Gus"), "Dee: Gus has tried to kill"),
    ("psychologist", night("Dee: analyse Fay"), "Dee: Fay can kill, and has not yet tried"),
    ("pt-cop", night("Dee: check Gus"), "Dee: Gus is in a private chat"),
    ("traffic-analyst", night("Dee: look into Gus"), "Dee: Gus can write in private"),
    ("reporter", night("Cid: save Bob; Dee: tail Cid"), "Dee: Cid visited someone"),
    (
        "role-watcher",
        night(f"{KILL_BOB}; Cid: save Bob; Dee: keep an eye on Bob"),
        "Dee: Roles that visited Bob: doctor, vanilla",
    ),
    ("visitor", night("Dee: drop in on Eve"), "dead: Dee.", {"Eve": "town gun-owner"}),
    ("checker", night("Dee: check Bob"), "Dee: Your visit to Bob went through"),
    ("mafia janitor", night("Dee: clean up Ann; Gus: kill Ann"), "Dee: had the role town cop"),
    (
        "mafia tailor",
        night("Dee: dress Gus up as a town doctor; Ann: check Gus"),
        "Ann: Gus is town",
    ),
    ("inventor", night("Dee: give Bob the shoot ability") + night("Bob: shoot Gus"), "dead: Gus."),
    ("medium", OUT_BOB + night("Bob: chat: hello", ""), 'Dee: "hello"'),
    ("mason-recruiter", night("Dee: recruit Bob") + night("Bob: chat: hello"), 'Dee: "hello"'),
    ("masoniser", night("Dee: recruit Gus"), "dead: Dee."),
    ("passive-spy", night(), "Dee: Your result for Night 1"),
    (
        "broadcaster",
        night("Dee: broadcast: kill Bob, or else"),
        'thread: broadcast: "kill Bob, or else"',
    ),
    ("broadcast-spy", night("Dee: expose Gus"), "thread: Gus is exposed as Mafia Goon"),
    ("messenger", night("Dee: message Bob: trust Ann"), 'Bob: message for you: "trust Ann"'),
    ("friendly-neighbour", night("Dee: visit Bob"), "Bob: Dee is town"),
    ("fruit-vendor", night("Dee: visit Bob"), "Bob: piece of fruit"),
    ("innocent-child", "Dee (private): reveal", "thread: Dee is confirmed as Town"),
    ("mason", night("Dee: chat: hello"), 'Bob: "hello"', {"Bob": "town mason"}),
    ("neighbour", night("Dee: chat: hello"), 'Gus: "hello"', {"Gus": "mafia neighbour"}),
    ("neighbouriser", night("Dee: invite Bob") + night("Bob: chat: hello"), 'Dee: "hello"'),
    ("mafia encryptor", "Gus (private): chat: hello", 'Fay: "hello"'),
    ("cop enabler", OUT_DEE + night("Ann: check Gus", ""), "Ann: no result"),
    ("silencer", night("Dee: silence Bob"), "thread: Silenced today: Bob"),
    ("vote-manipulator", night("Dee: double Ann") + THREE, "dead: Bob."),
    ("vote-manipulator", night("Dee: nullify Ann") + OUT_BOB, "dead: ."),
    ("vote-manipulator", night("Dee: steer Fay to Bob") + THREE + "Fay: Vote: Ann", "dead: Bob."),
    (
        "lynch-framer",
        night("Dee: disguise Bob as mafia goon") + OUT_BOB,
        "thread: Role: Mafia Goon",
    ),
    ("lynch-saver", night("Dee: pardon Bob") + OUT_BOB, "thread: Bob survives the elimination"),
    ("kingmaker", night("Dee: crown Bob") + votes("Gus", "Bob"), "dead: Gus."),
    ("reserve-kingmaker", night(f"Dee: crown Bob and Eve; {KILL_BOB}"), "thread: Eve is king"),
    ("mafia traitor", night("Dee: kill Bob"), "dead: ."),
    ("mole", night(f"{KILL_BOB}; Ann: check Dee"), "Dee: Gus will kill Bob"),
    ("faction-chooser", night("Dee: join mafia", ""), "Dee: Your teammates are Fay"),
    ("solo jester", OUT_DEE, "thread: Dee (Solo Jester) has won"),
    ("solo executioner", OUT_BOB, "thread: Dee (Solo Executioner) has won"),
    ("vengeful", OUT_DEE + "Dee (private): shoot Gus", "dead: Dee, Gus."),
    ("hunter", "Dee (private): aim Gus\n" + OUT_DEE, "dead: Dee, Gus."),
    ("bomb", night(KILL_DEE), "dead: Dee, Gus."),
    ("supersaint", OUT_DEE, "dead: Dee, Fay."),
    ("poisoner", night("Dee: poison Bob") + night("Cid: protect Bob"), "dead: Bob."),
    (
        "poison-doctor",
        night("Eve: poison Bob; Dee: cure Bob") + night(),
        "dead: .",
        {"Eve": "town poisoner"},
    ),
    ("solo arsonist", night("Dee: douse Bob") + night("Dee: ignite; Cid: save Bob"), "dead: Bob."),
    (
        "firefighter",
        night("Eve: douse Bob") + night("Eve: ignite; Dee: extinguish Bob"),
        "dead: .",
        {"Eve": "solo arsonist"},
    ),
    ("governor", "Dee (private): pardon Bob\n" + OUT_BOB, "thread: Bob survives the elimination"),
    (
        "desperado",
        "Dee (private): shoot Gus\n" + NIGHT + NIGHT + "Dee (private): shoot Bob",
        "dead: Gus, Dee.",
    ),
    ("goon-cop", night("Dee: check Gus"), "Dee: Gus is goon"),
    ("fbi-agent", night("Dee: check Gus"), "Dee: Gus is not serial killer"),
    ("mafia lawyer", night("Ann: check Gus; Dee: absolve Gus"), "Ann: Gus is town"),
    ("voteblocker", night("Dee: voteblock Ann") + OUT_BOB, "dead: ."),
    ("named-townie", night("Eve: check Dee"), "Eve: Dee is named", {"Eve": "town rolecop"}),
]
# The role, the word to leave out, a scene, and what it must show.
MODIFIERS = [
    ("insane cop", "insane", night("Dee: check Bob"), "Dee: Bob is not town"),
    ("naive cop", "naive", night("Dee: check Gus"), "Dee: Gus is town"),
    ("paranoid cop", "paranoid", night("Dee: check Bob"), "Dee: Bob is not town"),
    ("bulletproof", "bulletproof", night(KILL_DEE), "dead: ."),
    ("2-shot cop", "2-shot", night("Dee: check Bob") * 3, "Dee: no shots left"),
    (
        "strongman vigilante",
        "strongman",
        night("Dee: shoot Bob; Cid: save Bob; Fay: block Dee"),
        "dead: Bob.",
    ),
    ("unblockable cop", "unblockable", night("Dee: check Bob; Fay: block Dee"), "Dee: Bob is town"),
    ("unsavable vigilante", "unsavable", night("Dee: shoot Bob; Cid: save Bob"), "dead: Bob."),
    ("blocking vigilante", "blocking", night(f"Dee: shoot Gus; {KILL_BOB}"), "dead: Gus."),
    (
        "ninja cop",
        "ninja",
        night("Dee: check Bob; Eve: track Dee"),
        "Eve: visited nobody",
        {"Eve": "town tracker"},
    ),
    ("weak doctor", "weak", night("Dee: protect Gus"), "dead: Dee."),
    ("loyal cop", "loyal", night("Dee: check Gus"), "Dee: no result"),
    ("disloyal cop", "disloyal", night("Dee: check Bob"), "Dee: no result"),
    ("rid doctor", "rid", night(f"{KILL_BOB}; Dee: protect Bob as cop"), "dead: Bob."),
    ("carrierless vigilante", "carrierless", night("Dee: shoot Bob; Fay: block Dee"), "dead: Bob."),
    (
        "tireless doctor",
        "tireless",
        night(f"{KILL_BOB}; Eve: shoot Bob; Dee: save Bob"),
        "dead: .",
        {"Eve": "town vigilante"},
    ),
    (
        "hesitant bodyguard",
        "hesitant",
        night(f"{KILL_BOB}; Cid: save Bob; Dee: guard Bob"),
        "dead: .",
    ),
    ("porous rolestopper", "porous", night(f"{KILL_BOB}; Dee: rolestop Bob"), "dead: Bob."),
    (
        "cult pooled recruiter",
        "pooled",
        night("Dee: recruit Bob; Ann: check Bob"),
        "Ann: Bob is town",
    ),
    (
        "recruitable",
        "recruitable",
        night("Eve: recruit Dee"),
        "Dee: is Cult",
        {"Eve": "cult pooled recruiter"},
    ),
    (
        "lasting silencer",
        "lasting",
        night("Dee: silence Bob") + night() + "Ann: Vote: Bob",
        "thread: Bob is silenced",
    ),
    (
        "cumulative role-copier",
        "cumulative",
        night("Dee: copy Ann to Bob") + night("Dee: check Gus"),
        "Dee: Gus is not town",
    ),
    ("announced lynch-saver", "announced", night("Dee: pardon Bob"), "thread: Bob will survive"),
    ("day vigilante", "day", "Dee (private): shoot Bob", "dead: Bob."),
    (
        "odd-night cop",
        "odd-night",
        night() + night("Dee: check Bob"),
        "Dee: cannot check right now",
    ),
    ("even night cop", "even night", night("Dee: check Bob"), "Dee: cannot check right now"),
    ("prime-night cop", "prime-night", night("Dee: check Bob"), "Dee: cannot check right now"),
    (
        "non-consecutive cop",
        "non-consecutive",
        night("Dee: check Bob") * 2,
        "Dee: cannot check right now",
    ),
    ("no-repeat doctor", "no-repeat", night("Dee: save Bob") * 2, "Dee: you chose Bob last time"),
    (
        "self-targeting doctor",
        "self-targeting",
        night(f"{KILL_DEE}; Dee: protect myself"),
        "dead: .",
    ),
    (
        "refunded 1-shot cop",
        "refunded",
        night("Dee: check Bob; Fay: block Dee") + night("Dee: check Bob"),
        "Dee: Bob is town",
    ),
    ("compulsive cop", "compulsive", night(), "Dee: Your result for Night 1"),
    (
        "multitasking jack-of-all-trades",
        "multitasking",
        night("Dee: shoot Bob; Dee: check Gus"),
        "dead: Bob.",
    ),
    ("dicey jack-of-all-trades", "dicey", night("Dee: block Bob"), "dead: Bob."),
    ("backup cop", "backup", night("Dee: check Gus; Gus: kill Ann"), "Dee: something has changed"),
    ("macho", "macho", night(f"{KILL_DEE}; Cid: save Dee"), "dead: Dee."),
    ("ascetic", "ascetic", night("Ann: check Dee"), "Ann: no result"),
    ("mafia unspyable", "unspyable", night("Ann: check Dee"), "Ann: Dee is town"),
    ("armed", "armed", night("Eve: check Dee"), "Eve: Dee has a gun", {"Eve": "town gunsmith"}),
    ("unlynchable", "unlynchable", OUT_DEE, "thread: Dee survives the elimination"),
    ("hated", "hated", votes("Dee", "Ann", "Cid", "Eve"), "dead: Dee."),
    ("loved", "loved", OUT_DEE, "dead: ."),
    ("double-voting", "double-voting", votes("Bob", "Ann", "Cid", "Dee"), "dead: Bob."),
    ("voteless", "voteless", THREE + "Dee: Vote: Bob", "dead: ."),
    ("mafia reclaimable traitor", "reclaimable", night(KILL_DEE), "Gus: Dee (Mafia"),
    ("mafia linchpin", "linchpin", OUT_DEE + "Bob: Vote: Dee", "dead: Dee, Fay, Gus."),
    ("loud doctor", "loud", night("Dee: save Bob"), "Bob: Dee targeted you"),
    ("announcing doctor", "announcing", night("Dee: save Bob"), "Bob: action on you: protect"),
    ("simple cop", "simple", night("Dee: check Fay"), "Dee: no result"),
    ("complex cop", "complex", night("Dee: check Gus"), "Dee: no result"),
    ("personal jailer", "personal", night(f"{KILL_BOB}; Dee: jail Gus"), "dead: Bob."),
    (
        "lazy cop",
        "lazy",
        votes("Gus", "Ann", "Bob", "Cid", "Eve") + night("Dee: check Bob", ""),
        "Dee: no result",
    ),
    ("novice cop", "novice", night("Dee: check Bob"), "Dee: cannot check right now"),
    ("night 2 cop", "night 2", night("Dee: check Bob"), "Dee: cannot check right now"),
    ("activated bulletproof", "activated", night(KILL_DEE), "dead: Dee."),
    ("indecisive doctor", "indecisive", night("Dee: save Bob") * 2, "Dee: you chose Bob last"),
    (
        "roaming doctor",
        "roaming",
        night("Dee: save Bob") + night() + night("Dee: save Bob"),
        "Dee: you have chosen Bob before",
    ),
]


def dealt(role):
    return role if role.split()[0] in STANDARD.factions else f"town {role}"


def shown(role, scene, fact, others):
    return played(role, scene, tuple(others.items())).shows(fact)


@cache  # many roles have one scene, and so are alike when it is played without them
def played(role, scene, others):
    cast = PLAYERS | {"Dee": role}
    if role.startswith("mafia"):  # two more players keep three mafia away from parity
        cast |= {"Hal": "solo survivor", "Ida": "solo survivor"}
    players = [{"name": name, "role": its_role} for name, its_role in (cast | dict(others)).items()]
    if "guardian" in role:
        players[3]["ward"] = "Bob"
    if "executioner" in role:
        players[3]["mark"] = "Bob"
    first = "quiet-night" if "join" in scene else "day"
    return play(scene, players=players, first=first)


@pytest.mark.parametrize("case", ROLES, ids=lambda case: case[0])
def test_a_role(case):
    role, scene, fact, others = (*case, {})[:4]
    assert shown(dealt(role), scene, fact, others)
    assert not shown(dealt(role).split()[0].replace("cult", "town"), scene, fact, others)


@pytest.mark.parametrize("case", MODIFIERS, ids=lambda case: case[0])
def test_a_modifier(case):
    role, word, scene, fact, others = (*case, {})[:5]
    assert shown(dealt(role), scene, fact, others)
    assert not shown(" ".join(dealt(role).replace(word, "").split()), scene, fact, others)


def test_every_role_and_modifier_is_in_some_scene():
    tried = [STANDARD.read(dealt(case[0])) for case in (*ROLES, *MODIFIERS)]
    traits = set()
    for role in tried:
        traits.update(role.traits)
        for ability in role.own_abilities:
            traits.update(ability.traits)
    elsewhere = {"survivor", "tiebreaker"}  # in test_goals.py, and among the variants
    assert set(STANDARD.roles) - {role.name for role in tried} == elsewhere
    assert set(Trait) - traits == {*AT_THE_DEAL, "tie-breaking", "lover"}  # in test_triggers.py


AT_THE_DEAL = {
    "peeking": ("town peeking cop", "Dee", "You learn that"),
    "informed": ("town informed", "Dee", "You learn that"),
    "confirmed": ("town confirmed", None, "Dee is confirmed as Town"),
    "unaware": ("town unaware miller", "Dee", "is Town Vanilla"),
    "secret": ("town secret miller", None, "a secret role"),
}


@pytest.mark.parametrize("word", AT_THE_DEAL)
def test_a_modifier_that_acts_at_the_deal(word):
    role, reader, words = AT_THE_DEAL[word]

    def first_letter(role):
        setup = {"name": "Own", "seats": [*(PLAYERS | {"Dee": role}).values()]}
        return play("", {"Dee": role}, setup=setup).to(reader)[0]

    assert words in first_letter(role)
    assert words not in first_letter(role.replace(word, ""))


def test_a_cops_sanity_is_hidden_until_the_flip():
    asks = "Dee (private): role\nDee (private): status\nDee (private): hm\n"
    game = play(
        asks + night("Dee: check Dee; Dee: check Bob; Gus: kill Dee"), {"Dee": "town insane cop"}
    )
    assert game.to("Dee") == play(
        asks + night("Dee: check Dee; Dee: check Bob; Gus: kill Dee"), {"Dee": "town cop"}
    ).to("Dee")
    assert "Town Insane Cop" in game.thread[-1]


def test_a_day_kill_drops_its_votes_and_the_majority_shrinks():
    scene = "Bob: Vote: Gus\nAnn: Vote: Bob\n" + votes("Fay", "Cid", "Eve", "Gus", "Hal")
    game = play(scene + "Dee (private): shoot Bob", {"Dee": "town day vigilante", "Hal": "town"})
    assert game.status["dead"] == ["Bob", "Fay"]
    game = play(NIGHT + "Dee (private): shoot Bob", {"Dee": "town day vigilante"})
    assert game.shows("Dee: only while the day is open")


def test_a_day_kill_is_posted_even_if_the_day_ended_before_the_bot_saw_it():
    game = play("down\nDee (private): shoot Bob\nwait 3d\nup", {"Dee": "town day vigilante"})
    assert game.shows("thread: Bob was killed")


def test_a_swayed_count_is_hinted_at_only_where_it_makes_or_breaks_a_tie():
    roles, hint = {"Dee": "town double-voting"}, "thread: other than the visible votes"
    assert play("Dee: Vote: Bob\nAnn: Vote: Gus\n" + NIGHT, roles).shows(hint)
    assert not play("Dee: Vote: Bob\n" + NIGHT, roles).shows(hint)
    assert "Bob (1): Dee" in play("Dee: Vote: Bob\nDee: Votecount", roles).thread[-1]
