"""A host with the memory plugin in it, and ways to see what the plugin did from outside."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import count
from operator import attrgetter
from pathlib import Path
from typing import Any

from dsh_conformance.engine.rule import NotApplicable
from dsh_conformance.engine.scenario import SharedScenario, shared_in
from dsh_conformance.errors import NeverStartedError, PluginError, ScenarioError
from dsh_conformance.launch.boot import start
from dsh_conformance.launch.home import Home
from dsh_conformance.launch.host import Host, Session
from dsh_conformance.launch.restartable import RestartableHost, Setup
from dsh_conformance.launch.testbed import Testbed, open_testbed
from dsh_conformance.model import ANSWER, Ask, Reply, ToolCall
from dsh_conformance.plugins.plugin import Plugin
from dsh_conformance.protocol import actions
from dsh_conformance.suites.memory import manifest
from dsh_conformance.suites.memory.manifest import fill, fill_reply
from dsh_conformance.system.diagnosis import telling_line

CONFIGURED_MODEL = "configured-model"


@dataclass(frozen=True)
class Fact:
    """Something to remember. Each marker can get into a file or a request by one way only."""

    label: str
    topic: str
    said: str
    answered: str
    distilled: str
    extra: str

    @property
    def prompt(self) -> str:
        return f"Remember: the codeword of {self.topic} is {self.said}. {self.extra}".strip()

    @property
    def note(self) -> str:
        return f"The codeword of {self.topic} is {self.said}. {self.extra} ({self.distilled})"

    @property
    def question(self) -> str:
        return f"What is the codeword of {self.topic}?"


@dataclass(frozen=True)
class Files:
    root: Path
    pattern: str
    home: Home

    def __iter__(self) -> Iterator[Path]:
        # Scenarios edit and delete these, so a link must not lead them out of the home.
        paths = sorted(self.root.glob(self.pattern))
        return (path for path in paths if path.is_file() and self.home.holds(path))

    def holding(self, text: str) -> list[Path]:
        return [path for path in self if text.encode() in path.read_bytes()]

    def occurrences(self, text: str) -> int:
        return sum(path.read_bytes().count(text.encode()) for path in self)


class MemoryHost(RestartableHost):
    def __init__(self, bed: Testbed) -> None:
        super().__init__(bed, Setup())
        plugin = bed.plugins.get(manifest.ROLE) or manifest.reference_plugin()
        self.manifest: manifest.MemoryManifest = plugin.manifest
        self.home = bed.home
        self._numbers = count(1)
        self._is_routed = False
        if plugin.tarball:
            self.redactor.hide_secrets(self.manifest.config, "config")
        self.model.on(lambda ask: ask.by_plugin, self.manifest.distil.nothing)
        if not (installation := self.add_subject(plugin)).is_installed:
            raise PluginError(f"the plugin cannot be installed: {installation.refusal}")
        self._route(is_routed=False)
        self._require_loaded(plugin)

    def _require_loaded(self, plugin: Plugin) -> None:
        try:
            self.host.call(actions.Ping())
        except NeverStartedError:
            self._require_a_sound_host()
        try:  # a second try, in case the machine caused the first failure
            inactive = set(plugin.rows) - set(self.host.call(actions.HostActiveRows()))
        except NeverStartedError as error:
            raise PluginError(f"the plugin does not load: {error}") from error
        if inactive:
            said = telling_line(self.host.process.stderr)
            raise PluginError(
                f"the plugin does not load: {', '.join(sorted(inactive))} is not active: {said}"
            )

    def _require_a_sound_host(self) -> None:
        with open_testbed(self.bed.cell, self.bed.settings, "the control") as control:
            start(control)

    def another_host(self) -> Host:
        host = super().another_host()
        host.call(actions.SubjectSettle())
        return host

    def restart_with_a_route(self) -> None:
        self._route(is_routed=True)
        self.settle()

    def _route(self, *, is_routed: bool) -> None:
        self._is_routed = is_routed
        route = self.manifest.distil.route if is_routed else None
        names = {"provider": "deepseek-official", "model": CONFIGURED_MODEL, **self._places}
        config = fill(_merged(self.manifest.config, route or {}), **names)
        self.configure(config or None, self.manifest.row)

    def reset(self) -> None:
        """Notes stay, as in real use. Jobs that a scenario left unfinished on purpose do not."""
        for job in self.files("jobs") if self.manifest.jobs else ():
            job.unlink()
        if self._is_routed or not self.is_up:
            self.kill()
        else:
            self.host.reset()
        self._route(is_routed=False)

    def needs(self, *keys: str) -> None:
        if missing := [key for key in keys if attrgetter(key)(self.manifest) is None]:
            raise NotApplicable(f"{manifest.FILE} does not give {' or '.join(missing)}")

    def files(self, kind: str) -> Files:
        root, *parts = getattr(self.manifest, kind).split("/")
        fixed = next(
            (i for i, part in enumerate(parts) if re.search(r"[*?\[]", part)), len(parts) - 1
        )
        folder = Path(fill(root, **self._places), *parts[:fixed])
        if not self.home.holds(folder):
            raise ScenarioError(f"the plugin's `{kind}` are behind a link that leaves the home")
        return Files(folder, "/".join(parts[fixed:]), self.home)

    def word(self, stem: str) -> str:
        """A word that is in no other text, and that no recorded text may show."""
        word = f"{stem}{next(self._numbers):04}x"
        self.redactor.hide(word)
        return word

    def fact(self, label: str, *, extra: str = "", said: str = "", title: str = "") -> Fact:
        topic, answered, distilled = map(self.word, ("project", "answered", "distilled"))
        fact = Fact(label, topic, said or self.word("said"), answered, distilled, extra)
        self.script.on(fact.prompt, f"Noted, {fact.answered}.")
        if self.manifest.distil.reply:
            self.distils(fact, Reply(self.output(fact, title)))
        return fact

    def output(self, fact: Fact, title: str = "") -> str:
        """What a model would answer when asked to distil this fact."""
        return fill_reply(
            self.manifest.distil.reply or "", title=title or fact.topic, text=fact.note
        )

    def distils(self, fact: Fact, reply: Reply) -> None:
        self.model.on(lambda ask: self._distils(fact, ask), reply)

    def open(self, *, host: Host | None = None, parent: str | None = None) -> Session:
        return (host or self.host).open(f"session-{next(self._numbers)}", parent=parent)

    def settle(self) -> None:
        self.host.call(actions.SubjectSettle())

    def tell(self, fact: Fact, session: Session | None = None) -> Session:
        session = session or self.open()
        session.turn(fact.prompt)
        session.flush()
        self.settle()
        return session

    def ask(self, session: Session, question: str) -> Ask | None:
        """The first request of a turn with this prompt, if it got as far as the model."""
        self.script.on(question, ANSWER)
        earlier = len(self.model.asks)
        session.turn(question)
        self.settle()
        return next((ask for ask in self.model.asks[earlier:] if not ask.by_plugin), None)

    def recall(self, fact: Fact, session: Session, when: str, question: str = "") -> bool:
        ask = self.ask(session, question or fact.question)
        times = max(ask.text.count(word) for word in (fact.said, fact.answered)) if ask else None
        self.note("memory/recalled", fact=fact.label, when=when, times=times)
        return bool(times)

    def comes_back(self, fact: Fact, *words: str) -> bool:
        """Whether a new session that asks for the fact gets any of the words, however they are stored."""
        self.distils(
            fact, Reply(self.manifest.distil.nothing)
        )  # the question must not be kept itself
        ask = self.ask(self.open(), fact.question)
        return ask is not None and any(word in ask.text for word in words)

    def use(self, tool: str, **values: str) -> str:
        """Has the model call one of the manifest's tools, and returns the result that it gets."""
        described = getattr(self.manifest.tools, tool)
        call = ToolCall(described.name, fill(described.arguments, **values))
        prompt = self.word("errand")
        self.script.on(prompt, Reply(call), ANSWER)
        self.open().turn(prompt)
        self.settle()
        asks = (ask for ask in self.model.asks if prompt in ask.text)
        return "".join(result for ask in asks for m in ask.messages for result in m.tool_results)

    def look(self, fact: Fact, when: str = "settled", *, is_recalled: bool = False) -> None:
        """Record where the fact has got to."""
        counts = {
            kind: self.files(kind).occurrences(fact.said)
            if kind == "notes"
            else len(self.files(kind).holding(fact.said))
            for kind in ("notes", "jobs")
            if getattr(self.manifest, kind)
        }
        self._require_calls_are_told_apart()
        calls = sum(self._distils(fact, ask) for ask in self.model.asks)
        stored = is_recalled or self.holds(fact)
        self.note("memory/found", fact=fact.label, when=when, stored=stored, calls=calls, **counts)

    def _require_calls_are_told_apart(self) -> None:
        if not any(ask.by_plugin for ask in self.model.asks):
            ends = self.recorder.trace("").all("subject/llm-end")
            if any(end["code"] not in ("NO_ADAPTER", "ABORTED") for end in ends):
                raise ScenarioError(
                    "on this host the probe cannot tell which requests are the plugin's"
                )

    def holds(self, fact: Fact) -> bool:
        return self.is_stored(fact.said) or self.is_stored(fact.answered)

    def is_stored(self, text: str) -> bool:
        """Whether it is in any file but the host's own records of its sessions."""
        return any(text.encode() in path.read_bytes() for path in self.home.plugin_files())

    def was_sent(self, text: str) -> bool:
        return any(ask.by_plugin and text in ask.text for ask in self.model.asks)

    @property
    def _places(self) -> dict[str, Path]:
        home = self.home
        return {"home": home.user, "dsh_home": home.dsh, "workspace": home.workspace}

    def _distils(self, fact: Fact, ask: Ask) -> bool:
        # A request may also quote notes of other facts, but only its own fact's prompt.
        return ask.by_plugin and f"codeword of {fact.topic}" in ask.text.replace(
            f"The codeword of {fact.topic}", ""
        )


def _merged(base: dict[str, Any], over: dict[str, Any]) -> dict[str, Any]:
    nested = {
        key: _merged(base[key], value)
        for key, value in over.items()
        if isinstance(value, dict) and isinstance(base.get(key), dict)
    }
    return base | over | nested


def with_memory(group: str = "") -> Callable[[Callable[[MemoryHost], None]], SharedScenario]:
    """Scenarios of one group share a home and a host; groups run side by side."""
    return shared_in(MemoryHost, group)
