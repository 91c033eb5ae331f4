"""The web profile with the reference observer in it. It does nothing until it is given a session."""

import json
import shutil
from pathlib import Path
from typing import Any

from dsh_conformance.bundled import bundled
from dsh_conformance.engine.rule import NotApplicable
from dsh_conformance.engine.scenario import shared_in
from dsh_conformance.errors import RefusedError
from dsh_conformance.launch.host import Session
from dsh_conformance.launch.restartable import RestartableHost, Setup
from dsh_conformance.launch.testbed import Testbed
from dsh_conformance.model import ANSWER
from dsh_conformance.plugins.reading import read_bundled
from dsh_conformance.protocol import actions

LIMITS = {"minEvents": 80, "maxSteers": 3}
"""Wide enough for one turn to fall inside the distance, and low enough to reach soon."""


ROLE = "observer"
"""A job's plugin with this role stands in for the reference observer."""


def _add_plugin_with_settings(profile: Path) -> None:
    """From 0.2.1, only a row of the profile's own patch that is named by a URL can be written to."""
    profile.mkdir(parents=True, exist_ok=True)
    module = shutil.copyfile(bundled("probes/plugins/with-settings.mjs"), profile / "settings.mjs")
    row = {"id": "conformance-settings", "name": module.as_uri()}
    (profile / "cordis.patch.yml").write_text(json.dumps([{"insert": [row]}]))


class WebHost(RestartableHost):
    def __init__(self, bed: Testbed) -> None:
        super().__init__(bed, Setup("web", builds_browser_code=False))
        self.model.otherwise(ANSWER)
        self.add_subject(bed.plugins.get(ROLE) or read_bundled("fixtures/reference-observer"))
        self.configure(LIMITS)
        _add_plugin_with_settings(bed.home.profile("web"))
        host, self._cannot_open = self.host, False
        try:
            host.open("first")
        except RefusedError as error:
            self._cannot_open = True
            self.note("web/unopened", error=str(error))
        host.reset()

    @property
    def can_open(self) -> bool:
        return not self._cannot_open

    def reset(self) -> None:
        self.host.call(actions.SubjectSabotage({}))
        self.host.reset()

    def restart_with_memory(self) -> None:
        """One restart serves both for a new process and for a second plugin."""
        self.stop_with("SIGTERM")
        self.add_companion(read_bundled("fixtures/reference-memory"))
        self.model.on(lambda ask: ask.by_plugin, '{"notes": []}')

    def needs_controller(self) -> None:
        if not self.host.call(actions.ServiceHas(name="sessionController")):
            raise NotApplicable("this host has no sessionController, which came with 0.1.2")

    def open(self, label: str, **options: Any) -> Session:
        """``steer.web-opens-a-session`` judges whether it can, so the others need not."""
        if self._cannot_open:
            self.note("scenario/degraded")
            raise NotApplicable("the web profile cannot open a session on this host")
        return self.host.open(label, **options)

    def use(self, session: Session, tool: str, /, **arguments: str) -> Any:
        """The answer of one of the observer's tools, called in that session."""
        return json.loads(
            self.host.call(actions.ToolExecute(session=session.label, name=tool, args=arguments))
        )


on_web = shared_in(WebHost)
