"""Starts one command and supervises it to its end.

The tool writes an order and then signal numbers to standard input, one JSON value on each line.
When that input closes, for whatever reason, everything is killed. Events go back on a second
socket, and the tool acknowledges each with one byte.
"""

import json
import os
import select
import signal
import sys
import time
from collections.abc import Callable

from dsh_conformance.system.supervisor import family

TYPE_CHECKING = False  # importing typing would take a tenth of this program's start
if TYPE_CHECKING:
    from typing import Any

GRACE_SECONDS = 0.5
"""A child that has just been told to stop needs a moment to do so."""


class _Supervisor:
    def __init__(self, events: int) -> None:
        self._events = events
        self._handlers: dict[int, Callable[[], object]] = {0: self._obey}
        self._pid = 0
        self._code: int | None = None
        self._is_abandoned = False

    def run(self) -> None:
        os.set_inheritable(self._events, False)
        family.adopt_orphans()
        self._wake_on_signals()
        try:
            self._start(json.loads(self._read_order()))
        except OSError as error:
            return self._tell("failed", errno=error.errno, error=error.strerror)
        try:
            self._tell("started")
            orphans = self._supervise()
        finally:
            self._kill_all()
        self._tell("ended", code=self._code, orphans=orphans)

    def _read_order(self) -> bytes:
        # The tool sends nothing more until it has heard that the command has started.
        order = b""
        while not order.endswith(b"\n"):
            if not (chunk := os.read(0, 2**16)):
                sys.exit(1)
            order += chunk
        return order

    def _wake_on_signals(self) -> None:
        woken, wake = os.pipe()
        os.set_blocking(wake, False)
        signal.set_wakeup_fd(wake, warn_on_full_buffer=False)
        signal.signal(signal.SIGCHLD, lambda *_: None)
        for number in (signal.SIGTERM, signal.SIGINT, signal.SIGHUP):
            signal.signal(number, lambda *_: self._abandon())
        self._handlers[woken] = lambda: os.read(woken, 4096)

    def _start(self, order: "dict[str, Any]") -> None:
        watch = None
        if order["limits"]:
            from dsh_conformance.system.supervisor.watch import Watch

            watch = Watch(order["limits"], self._tell)
        failure, report_failure = os.pipe()
        self._pid = os.fork()
        if self._pid == 0:
            try:
                _become_the_command(order, watch.confine_self if watch else None)
            except OSError as error:
                os.write(report_failure, str(error.errno).encode())
            finally:
                os._exit(127)
        os.close(report_failure)
        if number := os.read(failure, 16):
            raise OSError(int(number), os.strerror(int(number)))
        if watch:
            self._handlers[watch.take_listener()] = watch.answer

    def _supervise(self) -> list[str]:
        """Returns the names of the processes that outlived the command."""
        waiting = select.poll()
        for descriptor in self._handlers:
            waiting.register(descriptor, select.POLLIN)
        deadline = None
        while not self._is_abandoned:
            for descriptor, state in waiting.poll(None if deadline is None else 10):
                if descriptor == 0 or state & select.POLLIN:
                    self._handlers[descriptor]()
                else:
                    waiting.unregister(descriptor)
            has_children = self._reap()
            if self._code is None:
                continue
            if not family.may_have_members(has_children, self._pid):
                break
            deadline = deadline or time.monotonic() + GRACE_SECONDS
            if time.monotonic() > deadline:
                return [member.name for member in family.members(self._pid)]
        return []

    def _obey(self) -> None:
        numbers = os.read(0, 4096).split()
        if not numbers:
            self._abandon()
        for number in numbers:
            if self._code is None:
                os.kill(self._pid, int(number))

    def _abandon(self) -> None:
        self._is_abandoned = True

    def _reap(self) -> bool:
        """Returns whether a child is left."""
        try:
            while (ended := os.waitpid(-1, os.WNOHANG))[0]:
                if ended[0] == self._pid:
                    self._code = os.waitstatus_to_exitcode(ended[1])
        except ChildProcessError:
            return False
        return True

    def _kill_all(self) -> None:
        # Again until none is left: one may have forked while the others were being found.
        while family.may_have_members(self._reap(), self._pid):
            family.kill(self._pid)
            time.sleep(0.001)

    def _tell(self, event: str, **fields: object) -> None:
        try:
            os.write(self._events, json.dumps({"event": event, **fields}).encode() + b"\n")
            os.read(self._events, 1)
        except OSError:
            self._abandon()


def _become_the_command(order: "dict[str, Any]", confine: Callable[[], None] | None) -> None:
    os.setsid()
    family.die_with_parent()
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.chdir(order["cwd"])
    for number in (signal.SIGPIPE, signal.SIGXFSZ):  # Python ignores them, and that is inherited
        signal.signal(number, signal.SIG_DFL)
    if confine:
        os.get_exec_path()  # execvpe calls it, and it imports what will soon be out of reach
        confine()
    os.execvpe(order["argv"][0], order["argv"], order["env"])


def main(events: int) -> None:
    _Supervisor(events).run()
    os._exit(0)
