"""A server that is never silent for long, and takes seconds to say anything."""

import socket
import threading
import time
from contextlib import contextmanager, suppress
from socketserver import BaseRequestHandler, ThreadingTCPServer

DRIPS = 3000


@contextmanager
def dripping(start, end, tls=None):
    """Yields its port, and a list that grows with each answer that a client heard out."""
    finished = []

    class Handler(BaseRequestHandler):
        def handle(self):
            with suppress(OSError):
                plain = self.request
                with tls.wrap_socket(plain, server_side=True) if tls else plain as line:
                    line.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                    line.sendall(start)
                    for _ in range(DRIPS):
                        time.sleep(0.001)
                        line.sendall(b"x")
                    finished.append(True)
                    line.sendall(end)

    with ThreadingTCPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.005,), daemon=True).start()
        try:
            yield server.server_address[1], finished
        finally:
            server.shutdown()
