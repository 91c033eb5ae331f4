"""The harness's end of the line to the probe."""

import socket
import time
from itertools import count
from typing import Any

import msgspec

from dsh_conformance.errors import DeadlineError, HostGoneError, RefusedError
from dsh_conformance.protocol.actions import Action, Reply
from dsh_conformance.system.process import Process

LIVENESS_POLL_SECONDS = 0.02


class Control:
    def __init__(self, timeout: float) -> None:
        self.timeout = timeout
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.port: int = self._listener.getsockname()[1]
        self._socket: socket.socket | None = None
        self._received = bytearray()
        self._ids = count()

    @property
    def connected(self) -> bool:
        return self._socket is not None

    def accept(self, process: Process) -> bool:
        """Whether the probe called before the host ended or the deadline passed."""
        self._listener.settimeout(LIVENESS_POLL_SECONDS)
        deadline = time.monotonic() + self.timeout
        while time.monotonic() < deadline:
            was_alive = process.alive
            try:
                self._socket, _ = self._listener.accept()
            except TimeoutError:
                if not was_alive:
                    break
            else:
                self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                return True
        return False

    def call(self, args: Action[Reply]) -> Reply:
        """Asks the probe to do something, and waits until it has."""
        action = type(args).__name__
        request_id = next(self._ids)
        try:
            if self._socket is None:
                raise ConnectionError
            request = {"id": request_id, "action": action, "args": args}
            self._socket.settimeout(self.timeout)
            self._socket.sendall(msgspec.json.encode(request) + b"\n")
            # Replies to requests that ran out of time may still arrive.
            while (reply := self._reply(self._socket))["id"] != request_id:
                pass
        except TimeoutError:
            raise DeadlineError(f"{action} did not finish in {self.timeout:g} s") from None
        except ConnectionError:
            raise HostGoneError(f"the host ended during {action}") from None
        if "error" in reply:
            raise RefusedError(f"{action} failed: {reply['error']}")
        value: Reply = msgspec.convert(reply.get("value"), args.reply_type())
        return value

    def _reply(self, connection: socket.socket) -> Any:
        while b"\n" not in self._received:
            if not (chunk := connection.recv(2**16)):
                raise ConnectionError
            self._received += chunk
        line, _, self._received = self._received.partition(b"\n")
        return msgspec.json.decode(line)

    def close(self) -> None:
        self._listener.close()
        if self._socket:
            self._socket.close()
