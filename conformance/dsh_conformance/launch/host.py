"""A running host, as a scenario drives it."""

import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypedDict, Unpack

from dsh_conformance.errors import DeadlineError, HostGoneError
from dsh_conformance.launch.control import LIVENESS_POLL_SECONDS, Control
from dsh_conformance.launch.testbed import InTestbed, Testbed
from dsh_conformance.model import Gate
from dsh_conformance.protocol import actions
from dsh_conformance.protocol.actions import Action, HookName, ListenerForm, Reply
from dsh_conformance.system.diagnosis import ending
from dsh_conformance.system.process import Process

EXIT_SECONDS = 6
"""Just past the host's own limit on disposers."""


class Host(InTestbed):
    def __init__(self, bed: Testbed, process: Process, control: Control) -> None:
        super().__init__(bed)
        self.home = bed.home
        self.process = process
        self._control = control

    def call(self, action: Action[Reply]) -> Reply:
        """Asks the probe for one of its actions, and waits until it is done."""
        try:
            return self._control.call(action)
        except HostGoneError as gone:
            self.process.wait(self.bed.settings.timeout)
            raise HostGoneError(f"{gone}; it {ending(self.process)}") from None

    @contextmanager
    def patience(self, seconds: float) -> Iterator[None]:
        """A shorter deadline for the waits inside."""
        usual, self._control.timeout = self._control.timeout, min(seconds, self._control.timeout)
        try:
            yield
        finally:
            self._control.timeout = usual

    def open(
        self,
        label: str = "subject",
        *,
        parent: str | None = None,
        resume: str | None = None,
        cwd: str | None = None,
        route: dict[str, str] | None = None,
    ) -> "Session":
        """``parent=ID`` makes it a subagent's session; ``resume=ID`` reopens a stored one."""
        opening = actions.SessionOpen(label, parent, resume, cwd, route)
        return Session(self, label, self.call(opening))

    def reset(self) -> None:
        self.call(actions.Reset())

    def reach(self, point: Gate | str) -> None:
        """Wait until a stream stands at a gate, or a listener or disposer at a named hold."""
        if isinstance(point, str):
            self.call(actions.HoldReached(name=point))
            return
        deadline = time.monotonic() + self.bed.settings.timeout
        while not point.reached.wait(LIVENESS_POLL_SECONDS):
            if not self.process.alive:
                raise HostGoneError("the host ended before its request reached the model")
            if time.monotonic() > deadline:
                raise DeadlineError("no request reached the model in time")

    def release(self, point: Gate | str) -> None:
        if isinstance(point, str):
            self.call(actions.HoldRelease(name=point))
        else:
            self.note("gate/released")
            point.release()

    def signal(self, name: str) -> None:
        self.note("process/signalled", signal=name)
        self.process.signal(name)

    def end_by_signal(self, name: str) -> None:
        """Keeps the host alive until the signal acts. Let go of earlier, it could run out of work."""
        self.signal(name)
        self.process.ends_within(EXIT_SECONDS)

    def wait_exit(self) -> None:
        """Stop keeping the host alive, and record how it ends."""
        with suppress(HostGoneError, DeadlineError):
            self._control.call(actions.Detach())
        self.bed.launcher.wait_exit(self.process)


class _HookOptions(TypedDict, total=False):
    name: str
    text: str
    plugin_source: bool
    model: str
    after: str
    asynchronously: bool
    form: ListenerForm
    step: int | None


class Session:
    def __init__(self, host: Host, label: str, session_id: str) -> None:
        self.host = host
        self.label = label
        self.id = session_id

    def hook(self, hook: HookName, **options: Unpack[_HookOptions]) -> None:
        """Installs one of the listeners of ``probes/driver/hooks.mjs`` for this session."""
        self.host.call(actions.HookInstall(hook, self.label, **options))

    def send(self, prompt: str) -> None:
        self.host.call(actions.SessionSend(self.label, prompt))

    def idle(self) -> None:
        self.host.call(actions.SessionIdle(self.label))

    def turn(self, prompt: str) -> None:
        self.send(prompt)
        self.idle()

    def log_turn(self, prompt: str, answer: str) -> None:
        self.host.call(actions.SessionLogTurn(self.label, prompt, answer))

    def cancel(self) -> None:
        self.host.call(actions.SessionCancel(self.label))

    def start_flush(self, *, inject: str | None = None, copy_logs_to: Path | None = None) -> None:
        destination = str(copy_logs_to) if copy_logs_to else None
        self.host.call(actions.FlushStart(self.label, inject, destination))

    def await_flush(self) -> None:
        self.host.call(actions.FlushReturned(self.label))

    def flush(self) -> None:
        self.start_flush()
        self.await_flush()
