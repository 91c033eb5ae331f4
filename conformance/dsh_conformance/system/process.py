"""Child processes that cannot outlive the tool, nor leave children of their own."""

import errno
import json
import os
import signal
import socket
import subprocess
import threading
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any, Self

from dsh_conformance.system import signals
from dsh_conformance.system.confinement import PACKAGE_PARENT, PYTHON, Confinement, Unconfined
from dsh_conformance.system.limits import Limits

KEPT_OUTPUT_BYTES = 2**20
_START_SUPERVISOR = (
    "import sys; sys.path.append(sys.argv[1]);"
    "from dsh_conformance.system.supervisor.main import main; main(int(sys.argv[2]))"
)


@dataclass(frozen=True)
class Refusal:
    kind: str
    """Such as "a write" or "a connection"."""
    target: str
    is_withdrawn: bool = False
    """The process was only early: a server of its own has since come up at this address."""


class Process:
    """Runs under a supervisor. When it ends or the tool dies, all that it started is killed.

    ``on_refusal`` is called while the process waits for the answer that it is refused.
    """

    def __init__(
        self,
        argv: Sequence[str],
        env: Mapping[str, str],
        cwd: Path,
        confinement: Confinement = Unconfined(),  # noqa: B008
        limits: Limits = Limits(write=()),  # noqa: B008
        on_refusal: Callable[[Refusal], None] = lambda _: None,
        on_output: Callable[[bytes], None] | None = None,
    ) -> None:
        self.code: int | None = None
        """The exit code, or minus the number of the signal that ended it."""
        self.killed = False
        """Whether the tool had to end it."""
        self.orphans: list[str] = []
        """The names of the processes that were still running when it had ended by itself."""
        self._on_refusal, self._on_output = on_refusal, on_output
        self._failure: OSError | None = OSError(errno.ECHILD, "its supervisor did not start")
        self._started, self._ended = threading.Event(), threading.Event()
        self._output = bytearray(), bytearray()

        wrapping = confinement.wrap(limits)
        self._start_supervisor(wrapping.around_supervisor)
        signals.on_interrupt.add(self.kill)
        threading.Thread(target=self._follow, daemon=True).start()
        command = [*wrapping.around_command, *argv]
        self._order({"argv": command, "env": {**env}, "cwd": str(cwd), "limits": wrapping.watched})
        try:
            self._started.wait()
            signals.raise_if_interrupted()
            if self._failure:
                raise self._failure
        except BaseException:
            self.end()
            raise

    @property
    def alive(self) -> bool:
        return not self._ended.is_set()

    @property
    def stdout(self) -> str:
        return self._output[0].decode(errors="replace")

    @property
    def stderr(self) -> str:
        return self._output[1].decode(errors="replace")

    @property
    def flooded(self) -> bool:
        return any(len(kept) >= KEPT_OUTPUT_BYTES for kept in self._output)

    def ends_within(self, seconds: float) -> bool:
        return self._ended.wait(seconds)

    def wait(self, seconds: float) -> bool:
        """Whether it ended in time. If it did not, it is killed."""
        in_time = self._ended.wait(seconds)
        self.end()
        return in_time

    def signal(self, name: str) -> None:
        self._order(signal.Signals[name].value)

    def kill(self) -> None:
        if self.code is None:
            self.killed = True
            with suppress(OSError):
                self._orders.shutdown(socket.SHUT_WR)

    def end(self) -> None:
        self.kill()
        self._ended.wait()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.end()

    def _start_supervisor(self, wrapper: Sequence[str]) -> None:
        self._orders, orders = socket.socketpair()
        self._events, events = socket.socketpair()
        program = [PYTHON, "-I", "-S", "-c", _START_SUPERVISOR, str(PACKAGE_PARENT)]
        # It must encode paths as this interpreter does, and be able to load as this one did.
        needed = ("LANG", "LC_ALL", "LC_CTYPE", "LD_LIBRARY_PATH")
        with orders, events:
            self._supervisor = subprocess.Popen(
                [*wrapper, *program, str(events.fileno())],
                env={name: os.environ[name] for name in needed if name in os.environ},
                stdin=orders.fileno(),
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                pass_fds=[events.fileno()],
                start_new_session=True,
            )

    def _order(self, order: object) -> None:
        with suppress(OSError):  # it has ended
            self._orders.sendall(json.dumps(order).encode() + b"\n")

    def _follow(self) -> None:
        pipes = zip((self._supervisor.stdout, self._supervisor.stderr), self._output, strict=True)
        readers = [threading.Thread(target=self._drain, args=pair, daemon=True) for pair in pipes]
        for reader in readers:
            reader.start()
        try:
            with self._orders, self._events, self._events.makefile() as lines, suppress(OSError):
                for line in lines:
                    self._hear(json.loads(line))
                    self._events.sendall(b".")
            code = self._supervisor.wait()
            if self.code is None:  # the supervisor was killed, and took the process with it
                self.code = code
            for reader in readers:
                reader.join(timeout=2)
        finally:
            signals.on_interrupt.discard(self.kill)
            self._started.set()
            self._ended.set()

    def _hear(self, event: dict[str, Any]) -> None:
        match event["event"]:
            case "started":
                self._failure = None
                self._started.set()
            case "failed":
                self._failure = OSError(event["errno"], event["error"])
            case "refused":
                self._on_refusal(Refusal(event["kind"], event["target"]))
            case "admitted":
                self._on_refusal(Refusal("a connection", event["target"], is_withdrawn=True))
            case "ended":
                self.code, self.orphans = event["code"], event["orphans"]

    def _drain(self, pipe: IO[bytes], kept: bytearray) -> None:
        with pipe:
            while chunk := os.read(pipe.fileno(), 2**16):
                if self._on_output and len(kept) < KEPT_OUTPUT_BYTES:
                    self._on_output(chunk)
                kept += chunk
                del kept[:-KEPT_OUTPUT_BYTES]
