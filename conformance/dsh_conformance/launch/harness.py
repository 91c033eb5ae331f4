"""A real host to put a plugin in and talk to. ``check`` and the pytest fixture both use it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Any

from dsh_conformance.errors import ScenarioError, UsageError
from dsh_conformance.launch.boot import ProfileName
from dsh_conformance.launch.host import Host, Session
from dsh_conformance.launch.page import Page
from dsh_conformance.launch.page_watch import clients_in
from dsh_conformance.launch.restartable import RestartableHost, Setup
from dsh_conformance.launch.testbed import Testbed
from dsh_conformance.model import ANSWER, Ask, Reply
from dsh_conformance.plugins.packing import pack
from dsh_conformance.protocol import actions
from dsh_conformance.protocol.launch import require_settable
from dsh_conformance.protocol.normalise import normalise
from dsh_conformance.protocol.trace import Trace

SETTLE_HORIZON_MS = 1500


@dataclass(frozen=True)
class Turn:
    reason: str | None
    """How it ended: ``completed``, ``error``, ``aborted``, ``blocked`` or ``max-tokens``."""
    error: str | None
    requests: list[Ask]
    """Those of the host; a plugin's own calls are in ``model.asks``."""

    def model_saw(self, text: str) -> bool:
        return any(text in request.text for request in self.requests)

    @property
    def tool_results(self) -> list[str]:
        """What the model was told of this turn's tool calls."""
        told = [[r for m in ask.messages for r in m.tool_results] for ask in self.requests]
        return told[-1][len(told[0]) :] if told else []


class Harness(RestartableHost):
    def __init__(
        self, bed: Testbed, profile: ProfileName = "headless", replacements: Sequence[str] = ()
    ) -> None:
        super().__init__(bed, Setup(profile, has_sensors=True, replacements=replacements))
        self.session_id: str | None = None
        self._session: Session | None = None
        self._page: Page | None = None
        self._numbers = count(1)
        self.model.otherwise(ANSWER)
        self.answer_plugin(ANSWER)

    @property
    def version(self) -> str:
        return self.bed.cell.dsh.version

    @property
    def home(self) -> Path:
        """The throwaway ``HOME``. The DSH home is ``.dsh`` in it."""
        return self.bed.home.user

    @property
    def workspace(self) -> Path:
        return self.bed.home.workspace

    def install(
        self,
        plugin: str | Path,
        *,
        config: Mapping[str, Any] | None = None,
        profile: ProfileName | None = None,
        env: Mapping[str, str] | None = None,
    ) -> None:
        """Packs a plugin and adds it with ``dsh plugin add``. ``config`` is for its first row."""
        self.stop()
        self.set_environment(env or {})
        workspace = self.bed.home.root / f"packed-{next(self._numbers)}"
        packed = pack(str(plugin), workspace, self.bed.settings)
        self.change_setup(profile=profile or self.setup.profile)
        if refusal := self.add_subject(packed).refusal:
            said = self.redactor.text(refusal)
            raise ScenarioError(f"DSH {self.version} refused {packed.name}: {said}")
        if config is not None:
            self.redactor.hide_secrets(config, "config")
            self.configure(config)

    def set_environment(self, env: Mapping[str, str]) -> None:
        require_settable(env, "env")
        self.change_setup(variables={**self.setup.variables, **env})
        self.redactor.hide_secrets(env, "env")

    def answer_plugin(self, reply: Reply | str) -> None:
        """Sets what the model says when a plugin, not the host, calls it."""
        self.model.on(lambda ask: ask.by_plugin, reply)

    def another_host(self) -> Host:
        host = super().another_host()
        host.call(actions.WatchReport())
        return host

    @property
    def session(self) -> Session:
        """It is opened when it is first needed; after a restart, it is resumed from its log."""
        if self._session is None or self._session.host is not self.host:
            label, cwd = f"session-{next(self._numbers)}", str(self.workspace)
            self._session = self.host.open(label, resume=self.session_id, cwd=cwd)
            self.session_id = self._session.id
        return self._session

    def new_session(self) -> None:
        self._session = self.session_id = None

    @property
    def page(self) -> Page:
        """The web UI in a browser. From its first use on, prompts are typed into it."""
        if self._page:
            return self._page
        if not (page := self.new_page()).open():
            raise ScenarioError(f"the web UI does not start on DSH {self.version}")
        return page

    def new_page(self) -> Page:
        """One that has not been opened yet."""
        if self.setup.profile != "web":
            raise UsageError('only the web profile has a page; give profile = "web"')
        self._close_page()
        host, modules = self.host, self.bed.home.profile("web") / "node_modules"
        packages = self.subject.packages if self.subject and self.bed.home.holds(modules) else []
        self._page = Page(host, clients_in(modules, packages))
        return self._page

    def _close_page(self) -> None:
        if page := self._page:
            self._page = None
            page.close()

    def stop(self) -> None:
        self._close_page()
        super().stop()

    def kill(self) -> None:
        self._close_page()
        super().kill()

    def turn(self, prompt: str, *replies: Reply | str) -> Turn:
        """Sends a prompt, and waits until the turn and what the plugin does about it are over.

        The model gives the replies in order, one for each step.
        """
        self.script.on(prompt, *(replies or [ANSWER]))
        speaker = self._page or self.session
        began, earlier = self.recorder.offset(), len(self.model.asks)
        if isinstance(speaker, Page):
            speaker.send(prompt)
        else:
            speaker.turn(prompt)
        self.settle()
        ends = self.recorder.since(began).all("event:turn/end")
        if isinstance(speaker, Session):
            ends = [end for end in ends if end["session"] == speaker.label]
        end = next((e for e in ends if e["reason"] != "completed"), ends[0] if ends else None)
        requests = [ask for ask in self.model.asks[earlier:] if not ask.by_plugin]
        return Turn(end["reason"], end["error"], requests) if end else Turn(None, None, requests)

    def command(self, line: str) -> str | None:
        """Runs a slash command. Returns ``success``, ``error`` or ``threw``; None if it is unknown."""
        self.redactor.hide(line.partition(" ")[2])
        result = self.host.call(actions.CommandRun(self.session.label, line))
        self.session.idle()
        self.settle()
        return result

    def settle(self) -> None:
        self.host.call(actions.SubjectSettle(SETTLE_HORIZON_MS))

    def restart(self) -> None:
        """Lets the host end. The next turn boots another, and resumes the session."""
        self.stop()

    def trace(self) -> Trace:
        """Everything so far, redacted."""
        return self.recorder.trace("plugin")

    def normalised(self) -> str:
        """The sessions' events and flushes without ids, times, paths or wording: fit for a snapshot."""
        return normalise([self.trace()], ("event:", "session/flush", "pre-step/"))
