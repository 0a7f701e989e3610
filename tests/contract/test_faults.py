"""Whatever goes wrong on the way, a letter goes out exactly once."""

from dataclasses import replace
from datetime import timedelta

import pytest

from adapters.channel import Unavailable, Wait
from tests.contract.bot import Bot, numbers
from tests.contract.harness import Can
from tests.contract.test_sending import long_text

needs = pytest.mark.needs


class SetClock:
    def __init__(self, true):
        self._true, self.sleep, self.ahead = true, true.sleep, timedelta()

    def now(self):
        return self._true.now() + self.ahead


@needs(Can.FIND)
def test_a_letter_is_found_after_a_crash(site, bot, to):
    letter = bot.letter("This is item 1.", to=to)
    assert bot.channel.find(letter) is None
    receipt = bot.send(letter)
    bot.send(bot.letter("This is item 2.", to=to))
    bot.restart()
    slack = timedelta(seconds=1 + (site.private_step if to else 1))
    assert abs(bot.channel.find(letter).time - receipt.time) <= slack


@needs(Can.FIND, Can.SKIP_TIME)
def test_a_letter_is_found_after_this_machines_clock_was_set(site, to):
    ours = SetClock(site.clock)
    bot = Bot(site, ours)
    letter = bot.letter("This is item 1.", to=to)
    assert bot.channel.find(letter) is None
    bot.send(letter)
    ours.ahead = timedelta(hours=1)
    assert bot.channel.find(replace(letter, queued=letter.queued + ours.ahead))
    bot.channel.close()


@needs(Can.FIND)
def test_a_reference_in_players_text_is_not_the_letter(site, bot, to):
    letter = bot.letter("This is item 1.", to=to)
    forged = f"This is item 1. (ref {letter.reference})"
    if to:
        site.message(to, forged, False)
    else:
        site.post(site.players[0], forged)
    bot.send(bot.letter(f'You wrote "{forged}"\n\n(ref {letter.reference})\n\nWho?', to=to))
    assert bot.channel.find(letter) is None


@needs(Can.TIME_OUT)
@pytest.mark.parametrize("stored", [True, False], ids=["stored", "lost"])
def test_after_a_time_out_nothing_is_repeated_and_find_tells_the_truth(site, bot, to, stored):
    letter = bot.letter("This is item 1.", to=to)
    site.lose_next_letter(stored)
    with pytest.raises(Unavailable):
        bot.send(letter)
    assert numbers(bot.sent(to)) == [1] * stored
    for _ in range(site.page + 1):
        site.clock.sleep(30)
        site.post(site.players[1], "Is the bot asleep again?")

    assert bool(bot.channel.find(letter)) == stored
    if not stored:
        bot.send(letter)
    assert numbers(bot.sent(to)) == [1]


@needs(Can.TIME_OUT, Can.OPEN)
def test_a_thread_opened_in_a_time_out_is_found(site, bot):
    letter = bot.letter("This is item 1.", opens=True)
    site.lose_next_letter(stored=True)
    with pytest.raises(Unavailable):
        bot.send(letter)
    site.clock.sleep(30)
    bot.restart()
    assert numbers(site.posts(bot.channel.find(letter).thread)) == [1]


@needs(Can.TIME_OUT, Can.SPLIT)
def test_a_long_letter_goes_on_from_the_part_that_timed_out(site, bot):
    text, items = long_text(site)
    letter = bot.letter(text)
    site.lose_next_letter(stored=True)
    with pytest.raises(Unavailable):
        bot.send(letter)
    site.clock.sleep(30)
    bot.restart()
    assert bot.channel.find(letter) is None
    bot.send(letter)
    assert numbers(bot.sent()) == items


@needs(Can.RATE_LIMIT)
def test_retry_after_is_handed_on_and_nothing_is_lost(site, bot, to):
    read = bot.read_inbox if to else bot.read
    read()
    letter = bot.letter("This is item 1.", to=to)
    for step in (read, lambda: bot.channel.send(letter)):
        site.rate_limit(77)
        with pytest.raises(Wait) as wait:
            step()
        assert 77 <= wait.value.seconds < 90
        site.clock.sleep(wait.value.seconds)
    assert bot.sent(to) == []
    bot.send(letter)
    assert numbers(bot.sent(to)) == [1]
