"""The stand-in forum's answers in JSON, on the shared server."""

import json
from dataclasses import dataclass, field
from urllib.parse import unquote, urlsplit

from tests import web_server


@dataclass
class Answer(Exception):
    status: int
    body: object = ""  # text, or anything to be sent as JSON
    headers: dict[str, str] = field(default_factory=dict)


HANG_UP = Answer(0)


def too_many(seconds):
    body = {"errors": ["You’ve performed this action too many times."], "error_type": "rate_limit"}
    return Answer(429, body | {"extras": {"wait_seconds": seconds}}, {"Retry-After": str(seconds)})


class Server(web_server.Server):
    """Its log holds lines such as "GET t/1.json?page=2". A refusal prevails over a fault."""

    def on(self, matching, answer, *, after=False, times=1):
        """Give this answer to the next requests that match; `after` doing what they ask."""
        self._faults += [(matching, answer, after)] * times

    def respond(self, request):
        url = urlsplit(request.target)
        route = f"{request.method} {unquote(url.path).removeprefix('/forum/')}"
        answer = self._answer_to(f"{route}?{unquote(url.query)}", route, request)
        if answer is HANG_UP:
            return web_server.HANG_UP
        body = answer.body if isinstance(answer.body, str) else json.dumps(answer.body)
        return web_server.Response(body, answer.status, list(answer.headers.items()))

    def _answer_to(self, line, route, request):
        self.requests.append(line)
        if fault := next((one for one in self._faults if one[0] in line), None):
            self._faults.remove(fault)
            if not fault[2]:
                return fault[1]
        try:
            real = Answer(200, self._answer(route, request.values, request.headers))
        except Answer as refusal:
            return refusal
        return fault[1] if fault else real
