"""HTTP on loopback for the stand-in forum, with a log of requests and faults to order."""

import json
import threading
from dataclasses import dataclass, field
from email.utils import format_datetime
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import parse_qs, unquote, urlsplit


@dataclass
class Answer(Exception):
    status: int
    body: object = ""  # text, or anything to be sent as JSON
    headers: dict[str, str] = field(default_factory=dict)


HANG_UP = Answer(0)


def too_many(seconds):
    body = {"errors": ["You’ve performed this action too many times."], "error_type": "rate_limit"}
    return Answer(429, body | {"extras": {"wait_seconds": seconds}}, {"Retry-After": str(seconds)})


class Server:
    def __init__(self, clock, answer):
        self.clock, self._answer = clock, answer
        self.requests = []
        self._faults = []
        self._http = HTTPServer(("127.0.0.1", 0), _Handler)
        self._http.owner = self
        self.base = f"http://127.0.0.1:{self._http.server_port}/forum/"
        threading.Thread(target=self._http.serve_forever, args=(0.002,), daemon=True).start()

    def on(self, matching, answer, *, after=False, times=1):
        """Give this answer to the next requests that match; `after` doing what they ask."""
        self._faults += [(matching, answer, after)] * times

    def close(self):
        self._http.shutdown()
        self._http.server_close()

    def respond(self, line, *request):
        self.requests.append(line)
        if fault := next((one for one in self._faults if one[0] in line), None):
            self._faults.remove(fault)
        try:
            real = None if fault and not fault[2] else Answer(200, self._answer(*request))
        except Answer as refusal:
            return refusal
        return fault[1] if fault else real


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        owner, url = self.server.owner, urlsplit(self.path)
        form = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
        route = f"{self.command} {unquote(url.path).removeprefix('/forum/')}"
        values = parse_qs(f"{url.query}&{form}", keep_blank_values=True)
        answer = owner.respond(f"{route}?{unquote(url.query)}", route, values, self.headers)
        if answer is HANG_UP:
            return
        body = (answer.body if isinstance(answer.body, str) else json.dumps(answer.body)).encode()
        self.send_response_only(answer.status)
        date = format_datetime(owner.clock.now(), usegmt=True)
        for header in {"Date": date, "Content-Length": str(len(body)), **answer.headers}.items():
            self.send_header(*header)
        self.end_headers()
        self.wfile.write(body)

    do_POST = do_PUT = do_GET
