"""The HTTP side of the scripted model."""

import json
import socket
import threading
from collections.abc import Callable, Iterable
from contextlib import suppress
from http.server import BaseHTTPRequestHandler
from socketserver import ThreadingTCPServer
from typing import Self

from dsh_conformance.model.ask import Ask, parse
from dsh_conformance.model.script import Cue, Fault, Gate, HttpError, Reply, Script
from dsh_conformance.model.wire import Wire, wire_for

PLUGIN_HEADER = "x-conformance-plugin"
"""The probe adds it to the requests that a plugin makes for itself."""


class ScriptedModel:
    """Serves on a free loopback port for as long as its ``with`` block lasts.

    With ``api_key`` it answers 401 to any other. ``on_request`` hears of each request before it
    is answered, with the protocol's name and whether the script has a reply.
    """

    def __init__(
        self,
        *,
        api_key: str | None = None,
        on_request: Callable[[Ask, str, bool], None] | None = None,
    ) -> None:
        self.asks: list[Ask] = []
        self._api_key = api_key
        self._on_request = on_request
        self._script = Script()
        self._fallback = Reply(HttpError(400))
        self._gates: list[Gate] = []
        self._server = _Server(self)
        self.port: int = self._server.server_address[1]
        self.url = f"http://127.0.0.1:{self.port}"

    def on(self, cue: Cue, *replies: Reply | str) -> None:
        """Answer a user message that contains ``cue``, with one reply for each step of the turn.

        A function as the cue answers every request that it accepts.
        """
        scripted = tuple(map(Reply.of, replies))
        self._gates += [part for r in scripted for part in r.parts if isinstance(part, Gate)]
        self._script.add(cue, scripted)

    def otherwise(self, reply: str) -> None:
        """Answer so, instead of with HTTP 400, where the script has no reply."""
        self._fallback = Reply(reply)

    def saw(self, marker: str) -> bool:
        return any(marker in ask.text for ask in self.asks)

    def answer(self, ask: Ask, wire: str, credentials: list[str]) -> Reply:
        self.asks.append(ask)
        reply = self._script.choose(ask)
        if self._on_request:
            self._on_request(ask, wire, reply is not None)
        if self._api_key is not None and self._api_key not in credentials:
            return Reply(HttpError(401))
        return reply or self._fallback

    def __enter__(self) -> Self:
        threading.Thread(target=self._server.serve, daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        for gate in self._gates:
            gate.release()
        self._server.stop()


class _Server(ThreadingTCPServer):
    daemon_threads = True
    request_queue_size = 128

    def __init__(self, model: ScriptedModel) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.model = model
        self._stopping = False

    def serve(self) -> None:
        with self:
            while not self._stopping:
                self.handle_request()

    def stop(self) -> None:
        # A connection wakes the loop at once; shutdown() would wait for its next poll.
        self._stopping = True
        with suppress(OSError):
            socket.create_connection(self.socket.getsockname()).close()


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    server: _Server

    def handle(self) -> None:
        with suppress(ConnectionError):  # callers abort, and hosts are killed
            super().handle()

    def log_message(self, format: str, *args: object) -> None:
        pass

    def do_POST(self) -> None:
        body = self.rfile.read(int(self.headers.get("content-length", 0)))
        wire = wire_for(self.path)
        if wire is None:
            return self._refuse(404)
        try:
            ask = parse(json.loads(body), by_plugin=PLUGIN_HEADER in self.headers)
        except (ValueError, KeyError, TypeError, AttributeError):
            return self._refuse(400)
        bearer = self.headers.get("authorization", "").removeprefix("Bearer ")
        credentials = [bearer, self.headers.get("x-api-key", "")]
        self._stream(wire, self.server.model.answer(ask, wire.name, credentials))

    def _stream(self, wire: Wire, reply: Reply) -> None:
        # Gates and faults come before the open block's end, so they act in the middle of it.
        self._unopened: Iterable[str] | None = wire.opening(reply)
        block_end: Iterable[str] = ()
        blocks = 0
        for part in reply.parts:
            if isinstance(part, Gate):
                part.reached.set()
                part.released.wait()
            elif isinstance(part, HttpError):
                return self._refuse(part.status)
            elif isinstance(part, Fault):
                return self._break(part)
            else:
                self._send([*block_end, *wire.block(blocks, part)])
                block_end = wire.block_end(blocks)
                blocks += 1
        self._send([*block_end, *wire.closing(reply)], last=True)

    def _break(self, fault: Fault) -> None:
        events = ["data: {not json\n\n"] if fault is Fault.BAD_JSON else []
        self._send(events, last=fault is not Fault.CUT)
        self.close_connection = fault is Fault.CUT

    def _send(self, events: list[str], *, last: bool = False) -> None:
        if self._unopened is not None:
            self.send_response(200)
            self.send_header("content-type", "text/event-stream")
            self.send_header("transfer-encoding", "chunked")
            self.end_headers()
            events, self._unopened = [*self._unopened, *events], None
        chunks = [event.encode() for event in events]
        if last:
            chunks.append(b"")
        self.wfile.write(b"".join(b"%x\r\n%s\r\n" % (len(chunk), chunk) for chunk in chunks))

    def _refuse(self, status: int) -> None:
        body = json.dumps({"error": {"message": f"the scripted model answers {status}"}}).encode()
        self.send_response(status)
        self.send_header("content-type", "application/json")
        self.send_header("content-length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)
