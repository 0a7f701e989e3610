"""HTTP on loopback for any stand-in forum, with a log of requests and faults to order."""

import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from email.message import Message
from email.utils import format_datetime
from http.cookies import SimpleCookie
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import parse_qs, urlsplit


@dataclass
class Request:
    method: str
    target: str
    script: str
    values: dict[str, list[str]]  # of the query and the form together
    session: str
    headers: Message

    def get(self, name, default=""):
        return self.values.get(name, [default])[-1]

    def __contains__(self, name):
        return name in self.values


@dataclass
class Response:
    body: str = ""
    status: int = 200
    headers: list[tuple[str, str]] = field(default_factory=list)


HANG_UP = Response(status=0)


@dataclass
class Fault:
    matching: str  # part of "METHOD target"
    response: Response | None  # in place of the board's own
    after: bool  # the board does its work first
    effect: Callable[[], object] | None
    times: int
    field: str  # that the request must have, if any


class Server:
    def __init__(self, clock, answer, tls=None):
        self.clock = clock
        self.requests = []
        self._answer = answer
        self._faults = []
        self._http = HTTPServer(("127.0.0.1", 0), _Handler)
        self._http.owner = self
        if tls:
            self._http.socket = tls.wrap_socket(self._http.socket, server_side=True)
        self.base = f"http{'s' if tls else ''}://127.0.0.1:{self._http.server_port}/forum/"
        threading.Thread(target=self._http.serve_forever, args=(0.005,), daemon=True).start()

    def on(self, matching, response=None, *, after=False, effect=None, times=1, field=""):
        """Meddle with the next requests that match."""
        self._faults.append(Fault(matching, response, after, effect, times, field))

    def stall(self):
        """Go on taking connections, and answer none."""
        self._http.shutdown()

    def close(self):
        self._http.shutdown()
        self._http.server_close()

    def respond(self, request):
        self.requests.append(request)
        line = f"{request.method} {request.target}"
        faults = (f for f in self._faults if f.times and f.matching in line)
        fault = next((f for f in faults if not f.field or f.field in request), None)
        if fault is None:
            return self._answer(request)
        fault.times -= 1
        response = self._answer(request) if fault.after else None
        if fault.effect:
            fault.effect()
        return fault.response or response or self._answer(request)


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        owner, url = self.server.owner, urlsplit(self.path)
        form = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
        values = parse_qs(f"{url.query}&{form}", keep_blank_values=True)
        cookie = SimpleCookie(self.headers.get("Cookie", "")).get("standin_sid")
        script = url.path.rpartition("/")[2]
        session = cookie.value if cookie else ""
        request = Request(self.command, self.path, script, values, session, self.headers)
        response = owner.respond(request)
        if response is HANG_UP:
            return
        body = response.body.encode()
        self.send_response_only(response.status)
        self.send_header("Date", format_datetime(owner.clock.now(), usegmt=True))
        self.send_header("Content-Length", str(len(body)))
        for header in response.headers:
            self.send_header(*header)
        self.end_headers()
        self.wfile.write(body)

    do_POST = do_PUT = do_GET

    def log_message(self, *_):
        """Keep the tests' output clean."""
