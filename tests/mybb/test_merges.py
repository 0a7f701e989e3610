"""A post that the board adds to an earlier one is a new post, and an edit is not."""

from contextlib import closing
from dataclasses import replace
from datetime import timedelta

import pytest

from adapters.channel import Postscript, Refused, Unavailable
from adapters.markup.reading import read_markup
from adapters.references import letter_reference
from daemon.config.game_file import from_keys
from parsing.message import Mark, Run
from tests.contract.bot import marked, numbers, words
from tests.contract.test_game import ROLES, Running
from tests.contract.test_game import file as file
from tests.mybb.conftest import on_both
from tests.mybb.site import START
from tests.mybb.standin_state import DELETED


def said(batch):
    """The players' messages, by id, with the numbers of the items in each."""
    return {one.id: numbers([one]) for one in batch.messages if numbers([one])}


def at(site, minutes, seconds=0):
    site.clock.time = START + timedelta(minutes=minutes, seconds=seconds)
    return site.clock.time


@on_both
def test_a_merged_post_is_new_and_later_and_leaves_the_first_as_it_was(site, bot):
    ann, bob = site.players[:2]
    site.post(ann, "This is item 1.")
    before = bot.read()
    site.clock.sleep(4)
    site.post(ann, "This is item 2. [b]Vote: Bob[/b] :)")
    site.post(bob, "This is item 3.")
    bot.restart()

    first, second, third = bot.read().messages

    assert (first, numbers([second, third])) == (before.messages[-1], [2, 3])
    assert (second.author, second.number, second.link) == (first.author, first.number, first.link)
    assert first.time + timedelta(seconds=3) <= second.time <= third.time
    assert (words(second.runs)[-9:], marked(second.runs, Mark.BOLD)) == ("Vote: Bob",) * 2
    assert bot.read().messages == ()
    assert bot.read(thorough=True).messages[-3:] == (first, second, third)


@on_both
def test_a_members_own_rule_or_a_quoted_one_begins_no_post(site, bot):
    text = "Item 0, item 1.\n[hr]\nitem 2. \ue002 [align=center]Quote:[/align]"
    site.post(site.players[0], text)
    assert list(said(bot.read()).values()) == [[1, 2]]
    site.post(site.players[0], "[quote]item 3.\n[hr]\nitem 4.[/quote]item 5.")
    assert list(said(bot.read()).values()) == [[1, 2], [3, 4, 5]]


@on_both
def test_a_rule_that_is_edited_in_once_someone_has_replied_is_an_edit(site, bot):
    site.post(site.players[0], "This is item 1.")
    site.post(site.players[1], "This is item 2.")
    first, second = said(bot.read())
    site.edit(first, "This is item 1.\n[hr]\nThis is item 3.")
    assert said(bot.read()) == {first: [1, 3]}
    assert said(bot.read(thorough=True)) == {first: [1, 3], second: [2]}


def test_so_it_is_if_the_reply_and_the_edit_both_came_between_two_reads(site, bot):
    post = site.post("Ann", "This is item 1.")
    bot.read()
    site.post("Bob", "This is item 2.")
    at(site, 1)
    site.board.edit(post, "This is item 1.\n[hr]\nThis is item 3.")
    assert list(said(bot.read()).values()) == [[1, 3], [2]]


@pytest.mark.parametrize("seen", [True, False], ids=["first post seen", "all unseen"])
@pytest.mark.parametrize(("merged", "dated"), [((29, 58), (29, 59)), ((30, 1), (30, 59))])
def test_after_an_outage_a_merge_is_dated_at_the_end_of_its_minute(site, bot, seen, merged, dated):
    bot.read()
    posted = at(site, 3, 7)
    site.post("Ann", "This is item 1.")
    if seen:
        bot.read()
    at(site, *merged)
    site.post("Ann", "This is item 2.")
    expected = at(site, *dated)
    at(site, 13 * 60)
    assert [one.time for one in bot.read().messages] == [posted, expected]


def test_a_merge_is_noticed_in_a_post_from_before_all_that_matters_and_on_a_full_page(site, bot):
    for number in range(9):
        site.post(site.players[number % 2], "Hello")
    cursor = bot.read().cursor
    at(site, 5)
    site.post("Ann", "This is item 1.")
    replied = at(site, 5, 20)
    site.post("Bob", "This is item 2.")
    batch = bot.channel.read_thread(bot.thread, cursor, at(site, 9), False)
    assert [one.time for one in batch.messages if numbers([one])] == [replied, replied]
    assert numbers(batch.messages) == [1, 2]


def test_a_post_takes_merges_again_once_the_reply_to_it_is_deleted(site, bot):
    site.post("Ann", "This is item 1.")
    reply = site.post("Bob", "This is item 2.")
    bot.read()
    reply.state = DELETED
    site.post("Ann", "This is item 3.")
    batch = bot.read()
    assert (list(said(batch).values()), batch.gone) == ([[1], [3]], (str(reply.id),))


def test_a_piece_that_is_edited_out_is_missed_and_the_next_is_new(site, bot):
    post = site.post("Ann", "This is item 1.")
    site.post("Ann", "This is item 2.")
    first, second = said(bot.read())
    at(site, 1)
    site.board.edit(post, "This is item 1.")
    assert said(sweep := bot.read(thorough=True)) == {first: [1]}
    site.post("Ann", "This is item 3.")
    assert sweep.whole and len(said(bot.read()).keys() - {first, second}) == 1


def test_a_board_that_hides_edits_is_found_out(site, bot):
    site.board.shows_edits = False
    site.post("Ann", "This is item 1.")
    bot.read()
    for number, name in enumerate(["Ann", "Bob", "Bob"], 2):
        at(site, number)
        site.post(name, f"This is item {number}.")
    now = at(site, 7)
    messages = bot.read().messages
    assert (len(messages), numbers(messages), messages[-1].time) == (4, [1, 2, 3, 4], now)


def test_a_post_with_the_id_of_one_that_was_deleted_for_good_is_new(site, bot):
    spam = site.post("Ann", "This is item 1.")
    [gone] = said(bot.read())
    site.thread.posts.remove(spam)
    at(site, 1)
    assert site.post("Bob", "This is item 2.").id == spam.id
    [new] = said(bot.read())
    assert new != gone and said(bot.read(thorough=True)) == {new: [2]}


@on_both
def test_the_bots_merged_letters_are_each_found_read_and_edited(site, bot):
    letters = [
        bot.letter(*read_markup(f"item {n}.\n\n---\n\n\\[hr] \ue002 end")) for n in (1, 3, 5)
    ]
    receipts = [bot.send(letter) for letter in letters]
    bot.restart()
    pieces = [one for one in bot.read().messages if one.own]

    for index in (0, 1, 0):
        postscript = Postscript(bot.thread, pieces[index].id, letters[index].reference, ())
        bot.channel.edit(replace(postscript, runs=(Run(f"item {2 * index + 2}."),)))

    assert len({receipt.link for receipt in receipts}) == 1
    assert [letter_reference(one.runs) for one in pieces] == [one.reference for one in letters]
    assert [numbers([letter]) for letter in bot.sent()] == [[1, 2], [3, 4], [5]]
    assert all(bot.channel.find(letter) for letter in letters)


@pytest.mark.parametrize("separator", ["[hr]", "[hr][i]Later:[/i]", "* * *"])
def test_a_letter_that_timed_out_is_found_in_a_post_that_is_older(site, bot, separator):
    site.board.separator = separator
    bot.send(first := bot.letter("This is item 1."))
    at(site, 50)
    site.lose_next_letter(stored=True)
    with pytest.raises(Unavailable):
        bot.send(second := bot.letter("This is item 2."))
    assert bot.channel.find(second).time == site.clock.now()

    postscript = Postscript(bot.thread, str(site.thread.posts[-1].id), first.reference, ())
    if "[hr]" not in separator:
        with pytest.raises(Refused, match="cannot be told apart"):
            bot.channel.edit(postscript)
    else:
        bot.channel.edit(postscript)
    assert numbers(bot.sent()) == [1, 2]


def test_a_letter_too_long_to_merge_is_a_post_of_its_own(site, bot):
    site.board.longest = 400
    receipts = [bot.send(bot.letter(f"item {number}. " + "é" * 100)) for number in (1, 2)]
    assert (numbers(bot.sent()), len({receipt.link for receipt in receipts})) == ([1, 2], 2)


def test_in_a_game_a_merged_vote_counts_and_a_ruling_strikes_every_piece(site, file):
    ann, bob, cid, dee, _ = site.players
    with closing(Running(site, file)) as running:
        running.until("day 1")
        deadline = running.game.public.phase.deadline
        site.clock.time = deadline - timedelta(minutes=10)
        for choice in (ann, bob):
            ignored = site.post(cid, f"[b]Vote: {choice}[/b]")
            site.clock.sleep(5)
        site.message(site.host, f"ignore post {ignored.id}", False)
        site.post(bob, "Hello")
        site.post(bob, f"[b]Vote: {dee}[/b]")
        assert running.until("day 1")["votes"] == {bob: dee}
        site.post(ann, "Let me think.")
        site.clock.time = deadline + timedelta(seconds=1)
        assert site.post(ann, f"[b]Vote: {dee}[/b]").edited  # in time or not, it changes nothing
        assert running.until("night 1")["dead"] == [dee]


@pytest.mark.parametrize(
    ("rulings", "dead"),
    [
        (["approve"], ["Ann"]),
        (["ignore post 3", "approve"], ["Bob"]),
        (["ignore post 3", "ignore post 3"], ["Dee"]),
    ],
)
def test_merges_that_may_lie_on_either_side_of_the_deadline_are_held(
    site, bot, file, rulings, dead
):
    with closing(Running(site, file)) as running:
        running.until("day 1")
        deadline = running.game.public.phase.deadline
        for minutes, choice in ((-10, "Dee"), (-5, "Bob"), (5, "Ann")):
            site.clock.time = deadline + timedelta(minutes=minutes)
            site.post("Ann", f"[b]Vote: {choice}[/b]")
        site.clock.sleep(3600)
        running.until("day 1")
        told = words(bot.sent(site.host)[-1].runs)
        assert "Ann votes for Bob. post 3: Ann votes for Ann." in told and "Dee" not in told
        running.restart()
        for ruling in rulings:
            assert running.until("day 1")["dead"] == []
            site.message(site.host, ruling, False)
        assert running.until("night 1")["dead"] == dead


def test_a_merged_hammer_that_may_be_late_is_held_until_the_day_is_extended(site):
    keys = {"name": "Harbour", "hosts": [site.host], "day": {"elimination": "majority"}}
    players = [{"name": n, "role": r} for n, r in zip(site.players, ROLES, strict=True)]
    keys |= {"players": players, "channels": {"forum": site.table()}}
    file = from_keys(keys, site.folder / "game.toml")
    with closing(Running(site, file)) as running:
        running.until("day 1")
        site.clock.time = running.game.public.phase.deadline - timedelta(minutes=10)
        for voter in ("Ann", "Eve"):
            site.post(voter, "[b]Vote: Dee[/b]")
        post = site.post("Bob", "I give up.\n[hr]\n[b]Vote: Dee[/b]")
        site.clock.sleep(1200)
        site.board.edit(post, f"{post.source} Sorry.")
        running.until("day 1")
        assert running.game.public.phase.awaits_approval
        site.message(site.host, "extend 24h", False)
        assert running.until("night 1")["dead"] == ["Dee"]
