"""Sockets on which the answer to each command has an allowance."""

import socket
import ssl
from typing import Any

from adapters.allowance import Allowance


class _Metered(socket.socket):
    _allowance: Allowance | None = None

    def sendall(self, *arguments: Any) -> None:
        self._allowance = None
        super().sendall(*arguments)

    def recv(self, *arguments: Any) -> bytes:
        data = super().recv(*arguments)
        self._spend(len(data))
        return data

    def recv_into(self, *arguments: Any) -> int:
        size = super().recv_into(*arguments)
        self._spend(size)
        return size

    def _spend(self, size: int) -> None:
        if self.getblocking():  # or it is a glance at IDLE's notices, which come when they will
            self._allowance = self._allowance or Allowance()
            self._allowance.spend(size)


class MeteredTLS(_Metered, ssl.SSLSocket):
    """For a context's `sslsocket_class`."""


def metered(plain: socket.socket) -> socket.socket:
    timeout, new = plain.gettimeout(), _Metered(fileno=plain.detach())
    new.settimeout(timeout)
    return new
