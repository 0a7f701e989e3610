"""Read a post's HTML only if it may hold a vote or a request. Most posts hold neither."""

from collections.abc import Sequence

from adapters.markup.glance import bare_text, may_have_vote_tag, with_empty_quotes
from adapters.markup.html import read_html
from parsing.message import Run
from parsing.requests.reader import RequestReader
from parsing.vocabulary import Vocabulary


class Html:
    """A post's HTML, which is left unread until it matters, and then is read only once."""

    def __init__(self, text: str) -> None:
        self.text = text
        self._own_html = with_empty_quotes(text)
        self._runs: Sequence[Run] = ()

    def may_vote(self, words: Vocabulary) -> bool:
        """Return False only if there is surely no vote in it."""
        if may_have_vote_tag(self._own_html):
            return True
        text, has_markup = bare_text(self._own_html)
        return words.may_vote(text, has_markup=has_markup)

    def runs_if_asking(self, reader: RequestReader) -> Sequence[Run]:
        """Return the runs, or none if there is surely no request in them."""
        text, _ = bare_text(self._own_html, between_elements=" ")
        return self.runs() if reader.may_ask(text.replace("  ", " ").replace("\xa0", " ")) else ()

    def runs(self) -> Sequence[Run]:
        """Return the runs, with nothing in their quotes."""
        if not self._runs:
            self._runs = read_html(self._own_html)
        return self._runs
