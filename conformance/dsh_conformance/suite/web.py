"""The web profile with the reference observer in it. It does nothing until it is given a session."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Any

from dsh_conformance.bundled import bundled
from dsh_conformance.errors import RefusedError
from dsh_conformance.launch.subject import Subject, Watch
from dsh_conformance.model import ANSWER
from dsh_conformance.suite.checks import NotApplicable
from dsh_conformance.suite.scenario import shared_at

if TYPE_CHECKING:
    from dsh_conformance.launch.host import Host, Session
    from dsh_conformance.launch.rig import Rig

LIMITS = {"minEvents": 80, "maxSteers": 3}
"""Wide enough for one turn to fall inside the distance, and low enough to reach soon."""


class Web:
    def __init__(self, rig: "Rig") -> None:
        self.rig = rig
        self._observer = Subject.read(
            Path(rig.settings.observer or bundled("fixtures/reference-observer"))
        )
        rig.model.otherwise(ANSWER)
        self.has_memory = False
        self.host = self._boot()
        self._cannot_open = False
        try:
            self.host.open("first")
        except RefusedError as error:
            self._cannot_open = True
            rig.note("web/unopened", error=str(error))
        self.host.reset()

    def reset(self) -> None:
        self.host.call("subject.sabotage", wanted={})
        self.host.reset()

    def restart_with_memory(self) -> None:
        """One restart serves both for a new process and for a second plugin."""
        self.host.signal("SIGTERM")
        self.host.wait_exit()
        self.has_memory = True
        self.rig.model.on(lambda ask: not ask.tools, '{"notes": []}')
        self.host = self._boot()

    def needs_controller(self) -> None:
        if not self.host.call("service.has", name="sessionController"):
            raise NotApplicable("this host has no sessionController, which came with 0.1.2")

    def open(self, label: str, **options: object) -> "Session":
        """``steer.web-opens-a-session`` judges whether it can, so the others need not."""
        if self._cannot_open:
            self.rig.note("scenario/degraded")
            raise NotApplicable("the web profile cannot open a session on this host")
        return self.host.open(label, **options)

    def use(self, session: "Session", tool: str, /, **arguments: str) -> Any:
        """The answer of one of the observer's tools, called in that session."""
        return json.loads(
            self.host.call("tool.execute", session=session.label, name=tool, args=arguments)
        )

    def _boot(self) -> "Host":
        subjects = [
            self._observer,
            *[Subject.read(bundled("fixtures/reference-memory"))] * self.has_memory,
        ]
        return self.rig.start(
            profile="web",
            browser=False,
            watch=Watch((self._observer.name,), self._observer.rows),
            bundles=[subject.place(self.rig.home, "web") for subject in subjects],
            rows=[{"id": self._observer.rows[0], "config": LIMITS}],
        )


on_web = shared_at(Web)
