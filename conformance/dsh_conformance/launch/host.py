"""A running host, as a scenario drives it."""

import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from dsh_conformance.errors import DeadlineError, HostGoneError
from dsh_conformance.launch.control import LIVENESS_POLL_SECONDS, Control
from dsh_conformance.launch.diagnosis import ending
from dsh_conformance.model import Gate
from dsh_conformance.system.process import Process

if TYPE_CHECKING:
    from dsh_conformance.launch.rig import Rig


class Host:
    def __init__(self, rig: "Rig", process: Process, control: Control) -> None:
        self.rig = rig
        self.process = process
        self._control = control

    def call(self, action: str, **args: object) -> Any:
        """Ask the probe for one of its actions, and wait until it is done."""
        try:
            return self._control.call(action, **args)
        except HostGoneError as gone:
            self.process.wait(self.rig.settings.timeout)
            raise HostGoneError(f"{gone}; it {ending(self.process)}") from None

    @contextmanager
    def patience(self, seconds: float) -> Iterator[None]:
        """A shorter deadline for the waits inside."""
        usual, self._control.timeout = self._control.timeout, min(seconds, self._control.timeout)
        try:
            yield
        finally:
            self._control.timeout = usual

    def open(self, label: str = "subject", **options: object) -> "Session":
        """``parent=ID`` makes it a subagent's session; ``resume=ID`` reopens a stored one."""
        return Session(self, label, self.call("session.open", session=label, **options))

    def reset(self) -> None:
        self.call("reset")

    def control_turn(self, label: str = "bystander") -> None:
        """A whole turn in another session: ample chance for anything held to go ahead wrongly."""
        self.open(label).turn(self.rig.prompt())

    def reach(self, point: Gate | str) -> None:
        """Wait until a stream stands at a gate, or a listener or disposer at a named hold."""
        if isinstance(point, str):
            self.call("hold.reached", name=point)
            return
        deadline = time.monotonic() + self.rig.settings.timeout
        while not point.reached.wait(LIVENESS_POLL_SECONDS):
            if not self.process.alive:
                raise HostGoneError("the host ended before its request reached the model")
            if time.monotonic() > deadline:
                raise DeadlineError("no request reached the model in time")

    def release(self, point: Gate | str) -> None:
        if isinstance(point, str):
            self.call("hold.release", name=point)
        else:
            self.rig.note("gate/released")
            point.release()

    def signal(self, name: str) -> None:
        self.rig.note("process/signalled", signal=name)
        self.process.signal(name)

    def wait_exit(self) -> None:
        """Stop keeping the host alive, and record how it ends."""
        with suppress(HostGoneError, DeadlineError):
            self._control.call("detach")
        self.rig.wait_exit(self.process)


class Session:
    def __init__(self, host: Host, label: str, session_id: str) -> None:
        self._host = host
        self.label = label
        self.id = session_id

    def _call(self, action: str, **args: object) -> Any:
        return self._host.call(action, session=self.label, **args)

    def hook(self, hook: str, **options: object) -> None:
        """Install one of the listeners of ``probes/driver/hooks.mjs`` for this session."""
        self._call("hook.install", hook=hook, **options)

    def send(self, prompt: str) -> None:
        self._call("session.send", prompt=prompt)

    def idle(self) -> None:
        self._call("session.idle")

    def turn(self, prompt: str) -> None:
        self.send(prompt)
        self.idle()

    def log_turn(self, prompt: str, answer: str) -> None:
        self._call("session.log-turn", prompt=prompt, answer=answer)

    def cancel(self) -> None:
        self._call("session.cancel")

    def start_flush(self, *, inject: str | None = None, copy_logs_to: Path | None = None) -> None:
        self._call("flush.start", inject=inject, copyLogsTo=copy_logs_to and str(copy_logs_to))

    def await_flush(self) -> None:
        self._call("flush.returned")

    def flush(self) -> None:
        self.start_flush()
        self.await_flush()
