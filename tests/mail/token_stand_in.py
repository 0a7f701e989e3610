"""A stand-in for a provider's OAuth2 service: it grants tokens, and vouches for them to Dovecot."""

import json
import secrets
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl

from tests.mail.imap_servers import HOST


class TokenStandIn:
    client_id = "mafiad-tests"
    client_secret = "throwaway-client-secret"

    def __init__(self, username):
        self.username = username
        self.url = ""
        self.reset()

    def reset(self):
        self.refresh_token = "throwaway-refresh-token"
        self.live = set()
        self.grants = 0
        self.authorizations = []
        self.answer = None  # a status and a body, in place of the usual

    def issue(self):
        token = secrets.token_hex(16)
        self.live.add(token)
        return token

    def respond(self, path, form):
        if self.answer:
            return self.answer
        if path == "/introspect":
            return 200, {"active": form["token"] in self.live, "email": self.username}
        if form != {
            "grant_type": "refresh_token",
            "refresh_token": self.refresh_token,
            "client_id": self.client_id,
            "client_secret": self.client_secret,
        }:
            return 400, {"error": "invalid_grant", "error_description": f"not valid: {form}"}
        self.grants += 1
        self.refresh_token = secrets.token_hex(16)
        return 200, {
            "access_token": self.issue(),
            "expires_in": 3600,
            "refresh_token": self.refresh_token,
        }


@contextmanager
def token_stand_in(username, tls):
    service = TokenStandIn(username)

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            form = self.rfile.read(int(self.headers["Content-Length"])).decode()
            service.authorizations.append(self.headers["Authorization"])
            status, answer = service.respond(self.path, dict(parse_qsl(form)))
            body = json.dumps(answer).encode()
            self.send_response(status)
            self.send_header("Content-Type", "application/json")
            self.send_header("Content-Length", str(len(body)))
            self.send_header("Location", "/token")
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, *args):
            pass

    with ThreadingHTTPServer((HOST, 0), Handler) as server:
        server.socket = tls.wrap_socket(server.socket, server_side=True)
        service.url = f"https://{HOST}:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield service
        finally:
            server.shutdown()
