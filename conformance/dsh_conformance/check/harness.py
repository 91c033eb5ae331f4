"""A real host to put a plugin in and talk to. ``check`` and the pytest fixture both use it."""

import json
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Any

from dsh_conformance.check import history, installer
from dsh_conformance.check.config import Profile, require_safe_environment
from dsh_conformance.check.packing import pack
from dsh_conformance.check.tarball import Packed
from dsh_conformance.errors import DeadlineError, HostGoneError, ScenarioError, UsageError
from dsh_conformance.launch import overlay
from dsh_conformance.launch.host import Host, Session
from dsh_conformance.launch.overlay import Row
from dsh_conformance.launch.rig import Rig
from dsh_conformance.launch.subject import Watch
from dsh_conformance.model import ANSWER, Ask, Reply, ScriptedModel
from dsh_conformance.suite.normalise import normalise
from dsh_conformance.trace import Trace

EXIT_SECONDS = 6
"""Just past the host's own limit on disposers."""
SETTLE_HORIZON_MS = 1500


@dataclass(frozen=True)
class Turn:
    reason: str | None
    """How it ended: ``completed``, ``error``, ``aborted``, ``blocked`` or ``max-tokens``."""
    error: str | None
    requests: list[Ask]
    """Those of the agent loop; a plugin's own calls are in ``model.asks``."""

    def model_saw(self, text: str) -> bool:
        return any(text in request.text for request in self.requests)

    @property
    def tool_results(self) -> list[str]:
        """What the model was told of this turn's tool calls."""
        told = [[r for m in ask.messages for r in m.tool_results] for ask in self.requests]
        return told[-1][len(told[0]) :] if told else []


def is_side_call(ask: Ask) -> bool:
    """The agent loop offers tools; a plugin that calls the model for itself offers few or none."""
    return len(ask.tools) < 3


class Harness:
    def __init__(self, rig: Rig) -> None:
        self.rig = rig
        self.profile: Profile = "headless"
        self.plugin: Packed | None = None
        """The one that is watched: the last that was installed."""
        self.rows: list[Row] = []
        self.environment: dict[str, str] = {}
        self.session_id: str | None = None
        self._host: Host | None = None
        self._session: Session | None = None
        self._numbers = count(1)
        self.skipped: Sequence[str] = ()
        """The tools and /commands that the tour leaves alone."""
        self.model.otherwise(ANSWER)
        self.answer_plugin(ANSWER)

    @property
    def model(self) -> ScriptedModel:
        return self.rig.model

    @property
    def version(self) -> str:
        return self.rig.cell.dsh.version

    @property
    def home(self) -> Path:
        """The throwaway ``HOME``. The DSH home is ``.dsh`` in it."""
        return self.rig.home.user

    @property
    def workspace(self) -> Path:
        return self.rig.home.workspace

    def install(
        self,
        plugin: str | Path,
        *,
        config: Mapping[str, Any] | None = None,
        profile: Profile | None = None,
        env: Mapping[str, str] | None = None,
    ) -> None:
        """Pack a plugin and add it with ``dsh plugin add``. ``config`` is for its first row."""
        self.stop()
        self.profile = profile or self.profile
        self.set_environment(env or {})
        packed = pack(
            str(plugin), self.rig.home.root / f"packed-{next(self._numbers)}", self.rig.settings
        )
        began = self.rig.recorder.offset()
        self.add(packed, config)
        outcome = self.rig.recorder.since(began, "install")
        if refused := outcome.first("install/failed") or outcome.first("install/gated"):
            raise ScenarioError(f"DSH {self.version} refused {packed.name}: {refused['error']}")

    def add(
        self, plugin: Packed, config: Mapping[str, Any] | None = None, row: str | None = None
    ) -> bool:
        self.plugin = plugin
        self.rig.redactor.hide_secrets(config, "config")
        if config is not None:
            if not plugin.rows:
                raise UsageError(f"{plugin.name} inserts no row that could take the config")
            self.rows.append({"id": row or plugin.rows[0], "config": dict(config)})
        return installer.install(self.rig, plugin, self.profile)

    def set_environment(self, env: Mapping[str, str]) -> None:
        require_safe_environment(dict(env), "env")
        self.environment |= env
        self.rig.redactor.hide_secrets(env, "env")

    def answer_plugin(self, reply: Reply | str) -> None:
        """What the model says when a plugin, not the agent loop, calls it."""
        self.model.on(is_side_call, reply)

    @property
    def host(self) -> Host:
        """Booted when it is first needed."""
        if self._host is None:
            self._host = self._boot()
        return self._host

    @property
    def is_up(self) -> bool:
        return self._host is not None and self._host.process.alive

    @property
    def session(self) -> Session:
        """Opened when it is first needed; after a restart, resumed from its log."""
        if self._session is None:
            self._session = self.host.open(f"session-{next(self._numbers)}", resume=self.session_id)
            self.session_id = self._session.id
        return self._session

    def new_session(self) -> None:
        self._session = self.session_id = None

    def turn(self, prompt: str, *replies: Reply | str) -> Turn:
        """Send a prompt, and wait until the turn and what the plugin does about it are over.

        The model gives the replies in order, one for each step.
        """
        self.rig.script(prompt, *(replies or [ANSWER]))
        session, earlier = self.session, len(self.model.asks)
        began = self.rig.recorder.offset()
        session.turn(prompt)
        self.settle()
        ends = self.rig.recorder.since(began).all("event:turn/end", session=session.label)
        end = next((e for e in ends if e["reason"] != "completed"), ends[0] if ends else None)
        requests = [ask for ask in self.model.asks[earlier:] if not is_side_call(ask)]
        return Turn(end["reason"], end["error"], requests) if end else Turn(None, None, requests)

    def command(self, line: str) -> str | None:
        """Run a slash command. Returns ``success``, ``error`` or ``threw``; None if it is unknown."""
        self.rig.redactor.hide(line.partition(" ")[2])
        kind = self.host.call("command.run", session=self.session.label, line=line)
        self.session.idle()
        self.settle()
        return str(kind) if kind else None

    def settle(self) -> None:
        self.host.call("subject.settle", horizon=SETTLE_HORIZON_MS)

    def stop(self) -> None:
        """Let the host end as a headless run does. The next turn boots another, and resumes."""
        if (host := self._host) is None:
            return
        with suppress(HostGoneError, DeadlineError):
            host.call("watch.report")
            host.call("host.exit")
            host.call("detach")
            if not host.process.ends_within(EXIT_SECONDS):
                self.rig.note("process/lingering", **host.call("watch.what-is-alive"))
        self.kill()

    restart = stop

    def kill(self) -> None:
        host, self._host, self._session = self._host, None, None
        if host:
            host.process.end()
            self.rig.wait_exit(host.process)

    def trace(self) -> Trace:
        """Everything so far, redacted."""
        return self.rig.recorder.trace("plugin")

    def normalised(self) -> str:
        """The sessions' events and flushes without ids, times, paths or wording: fit for a snapshot."""
        return normalise([self.trace()], ("event:", "session/flush", "pre-step/"))

    def _boot(self) -> Host:
        rows = self.plugin.rows if self.plugin else []
        packages = (
            [self.plugin.name, *map(installer.package_of, self.plugin.modules)]
            if self.plugin
            else []
        )
        replacements = [name for names in history.SUCCESSORS.values() for name in names]
        options = json.dumps({"rows": list(rows), "replacements": replacements})
        attach = f"(globalThis[Symbol.for('dsh-conformance.watch')].attach(ctx, {options}), true)"
        watcher = overlay.insert("conformance-watch", "probes/plugins/never-loaded.mjs")
        watcher["insert"][0]["disabled"] = {"__jsExpr": attach}
        watch = Watch(tuple(packages), tuple(rows), ("probes/subject/watch.cjs",))
        host = self.rig.start(
            rows=[watcher, *self.rows],
            watch=watch,
            profile=self.profile,
            variables=self.environment,
        )
        self._host = host
        host.call("watch.report")
        return host
