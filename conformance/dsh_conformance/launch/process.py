"""Child processes that cannot outlive the harness, nor leave children of their own."""

import os
import signal
import subprocess
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, Self
from uuid import uuid4

import psutil

MARK = "CONFORMANCE_PROCESS"
KEPT_OUTPUT_BYTES = 2**20

_running: set["Process"] = set()
_interrupted = threading.Event()


class Process:
    """Leads a session of its own. When it ends, everything that it started is killed."""

    def __init__(self, argv: Sequence[str], env: Mapping[str, str], cwd: Path) -> None:
        self._mark = uuid4().hex
        self._popen = subprocess.Popen(
            argv,
            env={**env, MARK: self._mark},
            cwd=cwd,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            start_new_session=True,
        )
        _running.add(self)
        self._ended = threading.Event()
        self._output = bytearray(), bytearray()
        self.killed = False
        """Whether the harness had to end it."""
        self.orphans: list[str] = []
        """The names of the processes that were still running when it had ended by itself."""
        threading.Thread(target=self._supervise, daemon=True).start()
        if _interrupted.is_set():
            self.end()
            raise KeyboardInterrupt

    @property
    def alive(self) -> bool:
        return not self._ended.is_set()

    @property
    def code(self) -> int | None:
        """The exit code, or minus the number of the signal that ended it."""
        return self._popen.returncode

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
        self._popen.send_signal(signal.Signals[name])

    def kill(self) -> None:
        if self._popen.returncode is None:
            self.killed = True
            self._kill_family()

    def end(self) -> None:
        self.kill()
        self._ended.wait()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.end()

    def _supervise(self) -> None:
        pipes = zip((self._popen.stdout, self._popen.stderr), self._output, strict=True)
        readers = [threading.Thread(target=_drain, args=pair, daemon=True) for pair in pipes]
        for reader in readers:
            reader.start()
        try:
            self._popen.wait()
            if family := list(self._family()):
                self._note_orphans(family)
                self._kill_family()
            for reader in readers:
                reader.join(timeout=2)
        finally:
            _running.discard(self)
            self._ended.set()

    def _note_orphans(self, family: list[psutil.Process]) -> None:
        # A child that has just been told to stop needs a moment to do so.
        for orphan in [] if self.killed else psutil.wait_procs(family, timeout=0.5)[1]:
            with suppress(psutil.Error):
                if orphan.status() != psutil.STATUS_ZOMBIE:
                    self.orphans.append(orphan.name())

    def _kill_family(self) -> None:
        # Again until none is left: one may have forked while the others were being found.
        for _ in range(100):
            family = list(self._family())
            if not family:
                return
            for member in family:
                with suppress(psutil.Error):
                    member.kill()

    def _family(self) -> Iterator[psutil.Process]:
        """Those in its session, those that left it but carry its mark, and their descendants."""
        for pid in psutil.pids():
            with suppress(psutil.Error, OSError):
                process = psutil.Process(pid)
                is_ours = (
                    os.getsid(pid) == self._popen.pid or process.environ().get(MARK) == self._mark
                )
                if is_ours and process.status() != psutil.STATUS_ZOMBIE:
                    yield from (process, *process.children(recursive=True))


def _drain(pipe: IO[bytes], kept: bytearray) -> None:
    with pipe:
        while chunk := os.read(pipe.fileno(), 2**16):
            kept += chunk
            del kept[:-KEPT_OUTPUT_BYTES]


def raise_if_interrupted() -> None:
    if _interrupted.is_set():
        raise KeyboardInterrupt


@contextmanager
def ending_on_signals() -> Iterator[None]:
    """Turn the first Ctrl-C, SIGTERM or hang-up into KeyboardInterrupt, with every child ended.

    Later signals are ignored, so that they cannot cut the clean-up short.
    """

    def interrupt(*_: object) -> None:
        if not _interrupted.is_set():
            _interrupted.set()
            for process in list(_running):
                process.kill()
            raise KeyboardInterrupt

    numbers = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)
    # A signal that the caller ignores (nohup) stays ignored.
    heeded = [number for number in numbers if signal.getsignal(number) is not signal.SIG_IGN]
    previous = {number: signal.signal(number, interrupt) for number in heeded}
    try:
        yield
    finally:
        for number, handler in previous.items():
            signal.signal(number, handler)
        _interrupted.clear()
