"""Words around a vote.

The first lists say what is plain. A word that is missing from one only makes a vote likely.
"""

from parsing.english.common import (
    BARE_NEGATIONS,
    CONDITIONS,
    GREETINGS,
    JOKES,
    MODERATOR,
    NEGATIONS,
    OKAY,
    PLEASE,
    PRONOUNS,
    THANKS,
    THIRD_PERSON,
    YES,
)
from parsing.english.lists import word_set

# These draw a conclusion, so whatever comes before them is a reason: "He lied, so Vote: Bob".
CONCLUSIONS = word_set("so, therefore, thus, hence, anyway, anyways, for now")
# These may lead up to a vote: "Oh well, Vote: Bob".
VOTE_OPENERS = (
    CONCLUSIONS
    | OKAY
    | YES
    | GREETINGS
    | word_set(
        "and, but, also, then, now, first, oh, ah, eh, meh, hm, hmm, uh, um, ha, haha, lol, well,"
        "welp, right, alright, fine, sure, agreed, oops, sorry, actually, again, still, obviously,"
        "regardless, in that case, in any case, in fact, as such, with that, on that note,"
        "speaking of which, as promised, in the meantime, meanwhile, for the moment, screw it,"
        "fuck it, fuck this, whatever, here goes, yolo, btw, ps, edit, ebwop, ebwodp, pedit,"
        "p-edit, omgus, random, serious, confirm, hammer, hammer time, unvote, ugh, damn, shit"
    )
)
# So may these, though each has a word that could make a report or a plan.
OPENING_IDIOMS = word_set(
    "as i said, like i said, that said, with that said, that being said, almost forgot,"
    "almost forgot to, might as well"
)
# So may these, if the vote has its colon or its tag: "I'm going to go ahead and Vote: Bob".
OWN_VOTE_LEADS = word_set(
    "i, i'm, i'll, i will, i shall, i'm going to, i am going to, i'm gonna, i think, i guess,"
    "going to, gonna, go ahead, go, go with, go with a, i meant, have to, just, hereby, let's,"
    "time to"
)
# A line that ends in a colon may lead up to a vote if it has one of these.
OWN_HEADINGS = word_set("my vote, let's, lets, hammer time, this is the hammer")
# Near a hammer, these speak of it or of what comes of it: "Sorry if I'm wrong".
OUTCOMES = word_set(
    "hammer, hammers, hammering, hammered, hammertime, lynch, lynched, lynching, mislynch, elim,"
    "eliminate, elimination, flip, flips, wrong, sorry, apologies, hope, hoping, hopefully, luck,"
    "gg, good game, bye, goodbye, goodnight, good night, see you, die, dead, end, ends, deadline,"
    "farewell, adios, rip, peace, bah, go to hell"
)
# These speak of the voter, or give a read: "I don't buy it", "He is scum".
OWN_CASE = word_set("i, im, me, my, we, us, let's, lets, scum, scummy, town, mafia")
# These begin a reason for a vote: "Vote: Bob for lurking".
REASONS = word_set(
    "because, cause, cuz, cos, bc, b/c, b.c, since, for, due to, as he, as she, as they, to put"
)
# These may follow the name: "Vote: Bob again".
VOTE_CLOSERS = (
    PLEASE
    | THANKS
    | word_set("sorry bud, sorry buddy, sorry dude, sorry man, sorry mate")
    | word_set(
        "again, too, instead, then, now, anyway, obviously, of course, i guess, it is, btw, lol,"
        "sorry, hammer, hammer time, gg, obv, scum, right now,"
        "that's hammer, thats hammer, that's the hammer"
    )
)
# After a vote, these begin a sentence, even with no capital: "Vote: Bob, he lied".
SUBJECTS = THIRD_PERSON | word_set("i, you, we, it, this, that, there, let's, lets, his, her")

# No sentence ends with one of these, so the next line goes on with it.
NEVER_LAST = word_set(
    "to, a, the, of, with, or, than, as, if, i, i'd, would, could, should, don't, won't, never,"
    "is, was, like, wrote, type, typed, write"
)
# No sentence begins with one of these in lower case, so it goes on from the words before.
NEVER_FIRST = word_set("is, was, would, means, or, unless, once, after, pending, says, said")

# After a name, these join more words to the vote: "Vote: Bob and you lose".
JOINTS = word_set("and, but, in, on, at, with, without, as, like, from, to, by, then")

# These speak of what is not so, as the endings "n't" and "'d" do.
MODALS = word_set("would, could, should, might")
NOT_SO = NEGATIONS | BARE_NEGATIONS | MODALS | word_set("nope, nah")
REPORTING = word_set(
    "said, says, wrote, posted, typed, type, write, quoting, like this:, example, test, testing"
)
# These put something at another time.
NOT_NOW = word_set("when, once, later, soon, tomorrow, eventually, next, yesterday, earlier")
# These make a sentence a supposition, a plan for later, or a report of someone's words.
NOT_HERE_AND_NOW = (
    MODALS
    | CONDITIONS
    | REPORTING
    | NOT_NOW
    | word_set("maybe, almost, tempted, intent, about to, perhaps, probably, possibly")
)

# These speak of something written, which a vote beside them may be.
WRITING = word_set(
    "post, posted, posting, write, writes, writing, wrote, type, typed, typing, said, says, quote,"
    "quoting, tag, tags, format, page, iso, draft, notes, example, options, count, step,"
    "vote, the following, below, intent,"
    "that's what, that's how, is what, is how"
)
# These begin a sentence that goes on from an earlier one.
GOING_ON = word_set("and, but, or, then, until, except")
# These begin a sentence that goes back on the one before.
TURNS = word_set("but, or, except, only, though, wait, hold on, hang on, i mean, oops, edit")
# These may mean the vote, at the start of the sentence next to it,
POINTERS = word_set("this, that, here")
# and these at its end.
POINTERS_DOWN = word_set("this, the following, below")
# In a short sentence near a vote, these say that it is not meant.
UNREAL = JOKES | word_set(
    "j/k, /s, a joke, sarcasm, sarcastic, psych, sike, pretend, imagine, hypothetically,"
    "supposing, suppose i, suppose we, suppose he, suppose she, suppose they, let's say,"
    "example, for instance, in spirit, symbolic, unofficial, never mind, nevermind, nvm,"
    "retracted, retract that, retract it, retract this, retract my vote, retract the,"
    "scratch that, ignore that, ignore this, disregard, take that back, take it back, yeah right,"
    "fake vote, fake hammer, a fake, (fake), pseudo"
)
# With a denial, and nothing else, so do these: "No, wait", "Not really".
SECOND_THOUGHTS = word_set("wait, really, yet, or, just, today, though, quite, i, do, wo, ca")
# So does a denial of these: "That does not count",
VOTING = word_set("vote, voting, hammering, count, counting, real, serious, mean")
# if nothing follows, or one of these.
AFTER_VOTING = word_set("that, this, it, vote, yet, now, though, but, if")

# Straight before a vote, these show that it is only spoken of: "tempted to vote Bob".
INTENTIONS = word_set("intent, intend, intending, tempted, if")
# These may stand between: "not even going to vote Bob".
TALK_FILLERS = word_set(
    "going, gonna, want, like, to, yet, just, even, be, really, actually, a, an, actual, my,"
    "i, we, you"
)
# These make it someone else's vote, or a noun: "if you vote Bob", "that vote: awful".
OTHERS = THIRD_PERSON | word_set("you, we, else, nobody, everyone, everybody")
DETERMINERS = word_set("the, a, this, that, your, his, her, their")

# With nothing but a name, these are meant as a vote, though they are none.
OTHER_VOTE_VERBS = word_set("hammer:, hammer :, hammering:, hammering :, voting, voting:")
# These may stand between "vote to" and a name.
ELIMINATING = word_set("hammer, lynch, elim, eliminate")
# With one of these endings, a verb for voting is only talk: "voted".
NOT_A_COMMAND = word_set("s, d, r, rs")
# These follow "vote" in ordinary talk: "vote wisely", "vote history".
NOT_VOTE_TARGETS = PRONOUNS | word_set(
    "with, on, in, please, now, wisely, already, here, stands, is, was,"
    "analysis, history, patterns, scum, mod, mafia, town"
)
# A vote for one of these is an unvote.
NO_VOTE = word_set("novote, no vote, not voting")
# A vote that has one of these, and no name, asks for time: "Vote: longer deadline".
MORE_TIME = word_set("deadline, extend, extension, more time")
# These begin a remark after an unvote: "Unvote while I reread".
UNVOTE_REMARKS = word_set("while, for now, until, because, since")

# These tell the bot that it read a vote wrongly,
DISAGREEMENTS = NOT_SO | JOKES | word_set("meant, joke, mistake, wrong")
# in a sentence that is short, or that has one of these.
ABOUT_A_READING = (
    VOTING | MODERATOR | JOKES | word_set("voted, hammer, bot, mean, meant, joke, typo")
)
