"""A host with the memory plugin in it, and ways to see what the plugin did from outside."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import count
from operator import attrgetter
from pathlib import Path
from typing import Any

from dsh_conformance.engine.rule import NotApplicable
from dsh_conformance.engine.scenario import SharedScenario, shared_in
from dsh_conformance.errors import NeverStartedError, PluginError, ScenarioError
from dsh_conformance.launch.boot import ProfileName, start
from dsh_conformance.launch.host import Host, Session
from dsh_conformance.launch.restartable import RestartableHost, Setup
from dsh_conformance.launch.testbed import Testbed, open_testbed
from dsh_conformance.model import ANSWER, Ask, Reply, ToolCall
from dsh_conformance.plugins.plugin import Plugin
from dsh_conformance.protocol import actions
from dsh_conformance.suites.memory import manifest, stores, subject
from dsh_conformance.suites.memory.definition import Policy
from dsh_conformance.suites.memory.manifest import Tool, fill, fill_reply
from dsh_conformance.suites.memory.stores import Files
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
    def statement(self) -> str:
        return f"The codeword of {self.topic} is {self.said}. {self.extra}".strip()

    @property
    def note(self) -> str:
        return f"{self.statement} ({self.distilled})"

    @property
    def question(self) -> str:
        return f"What is the codeword of {self.topic}?"


class MemoryHost(RestartableHost):
    def __init__(self, bed: Testbed) -> None:
        plugin = bed.plugins.get(subject.ROLE) or subject.reference_plugin()
        self.manifest: manifest.MemoryManifest = plugin.manifest
        usual: ProfileName = "web" if plugin.has_web_client else "headless"
        super().__init__(bed, Setup(self.manifest.profile or usual, builds_browser_code=False))
        self.home = bed.home
        self._numbers = count(1)
        self._is_routed = False
        self._rows = plugin.rows
        if plugin.tarball:
            self.redactor.hide_secrets(self.manifest.config, "config")
            self.redactor.hide_secrets(self.manifest.rows, "rows")
        self.model.on(lambda ask: ask.by_plugin, self.manifest.distil.nothing)
        if not (installation := self.add_subject(plugin)).is_installed:
            raise PluginError(f"the plugin cannot be installed: {installation.refusal}")
        for row, config in self.manifest.rows.items():
            self.configure(fill(config, **self._places), row)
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
        row = self.manifest.row or self._rows[0]
        usual = _merged(self.manifest.config, self.manifest.rows.get(row, {}))
        names = {"provider": "deepseek-official", "model": CONFIGURED_MODEL, **self._places}
        config = fill(_merged(usual, route or {}), **names)
        self.configure(config or None, row)

    def reset(self) -> None:
        """Notes stay, as in real use. Jobs that a scenario left unfinished on purpose do not."""
        for job in self.files("jobs") if self.manifest.jobs else ():
            if stores.is_text(job):
                job.unlink()
        if self._is_routed or not self.is_up:
            self.kill()
        else:
            self.host.reset()
        self._route(is_routed=False)

    def needs(self, *keys: str, policy: Policy | None = None) -> None:
        """Skips the scenario unless the manifest gives the keys and opts in to the policy."""
        if missing := [key for key in keys if attrgetter(key)(self.manifest) is None]:
            raise NotApplicable(f"{manifest.FILE} does not give {' or '.join(missing)}")
        if policy and not self.manifest.follows(policy):
            raise NotApplicable(f"{manifest.FILE} does not opt in to the policy `{policy}`")
        if policy:
            self.needs_text(*keys)

    def needs_text(self, *keys: str) -> None:
        """Only in text files can notes and jobs be counted or edited."""
        for key in keys:
            if key in ("notes", "jobs", "receipts") and not self.files(key).are_text:
                raise NotApplicable(f"the plugin's `{key}` are not text files")

    def plays(self, policy: Policy, *keys: str) -> bool:
        """As ``needs``, for a part of a scenario. The trace says why a part was left out."""
        try:
            self.needs(*keys, policy=policy)
        except NotApplicable as absence:
            self.note("memory/left-out", policy=policy, error=str(absence))
            return False
        return True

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
        self.answers(fact, f"Noted, {fact.answered}.", title)
        if self.manifest.distil.reply:
            self.distils(fact, Reply(self.output(fact, title)))
        return fact

    def answers(self, fact: Fact, answer: str, title: str = "") -> None:
        """Scripts the turn in which the fact is said. The model first calls the tool that stores it."""
        tool = self.manifest.remember.tool
        calls = [_call(tool, title=title or fact.topic, text=fact.statement)] if tool else []
        self.script.on(fact.prompt, *calls, answer)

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

    def begin_telling(self, fact: Fact, session: Session) -> None:
        if command := self.manifest.remember.command:
            line = fill(command, title=fact.topic, text=fact.statement)
            self.redactor.hide(fact.statement)
            session.host.call(actions.CommandRun(session.label, line))
        else:
            session.send(fact.prompt)

    def tell(self, fact: Fact, session: Session | None = None) -> Session:
        """Gives the plugin a fact in the way that its manifest declares."""
        session = session or self.open()
        self.begin_telling(fact, session)
        session.idle()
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

    def recall(self, fact: Fact, session: Session, when: str, question: str = "") -> str:
        """Asks for the fact, and returns what the model then reads."""
        ask = None
        if self.manifest.recall.by_search:
            read = self.use("search", session, query=fact.topic)
            times: int | None = read.count(fact.said)
        else:
            ask = self.ask(session, question or fact.question)
            read = ask.text if ask else ""
            times = max(read.count(word) for word in (fact.said, fact.answered)) if ask else None
        said = "".join(m.text for m in ask.messages if m.role == "user") if ask else ""
        elsewhere = bool(times) and fact.said not in said and fact.answered not in said
        seen = {"times": times, "inNoMessage": elsewhere or None}
        self.note("memory/recalled", fact=fact.label, when=when, **seen)
        return read

    def comes_back(self, fact: Fact, words: Sequence[str] = ()) -> bool:
        """Whether a new session that asks or searches for the fact gets it, however it is stored."""
        words = words or (fact.said, fact.answered)
        # The question must not be kept itself.
        self.distils(fact, Reply(self.manifest.distil.nothing))
        ask = self.ask(self.open(), fact.question)
        if ask and any(word in ask.text for word in words):
            return True
        found = self.use("search", query=fact.topic) if self.manifest.tools.search else ""
        return any(word in found for word in words)

    def use(self, tool: str, session: Session | None = None, **values: str) -> str:
        """Has the model call one of the manifest's tools, and returns the result that it gets."""
        prompt, earlier = self.word("errand"), len(self.model.asks)
        self.script.on(prompt, _call(getattr(self.manifest.tools, tool), **values), ANSWER)
        (session or self.open()).turn(prompt)
        self.settle()
        asks = (ask for ask in self.model.asks[earlier:] if not ask.by_plugin)
        results = [result for ask in asks for m in ask.messages for result in m.tool_results]
        return results[-1] if results else ""

    def look(self, fact: Fact, when: str = "settled") -> None:
        """Records where the fact has got to, and in how many notes and jobs it is."""
        kinds = [kind for kind in ("notes", "jobs") if getattr(self.manifest, kind)]
        self.needs_text(*kinds)
        counts = {
            kind: self.files(kind).occurrences(fact.said)
            if kind == "notes"
            else len(self.files(kind).holding(fact.said))
            for kind in kinds
        }
        self._require_calls_are_told_apart()
        calls = sum(self._distils(fact, ask) for ask in self.model.asks)
        stored = self.holds(fact)
        self.note("memory/found", fact=fact.label, when=when, stored=stored, calls=calls, **counts)

    def look_and_ask(self, fact: Fact, *, notes: int | None = None) -> bool:
        """Records whether the fact is in a file, and whether it is recalled, which it returns."""
        stored, recalled = self.holds(fact), self.comes_back(fact)
        seen = {"stored": stored, "recalled": recalled, "notes": notes}
        self.note("memory/found", fact=fact.label, when="settled", **seen)
        return recalled

    def show_a_control(self) -> None:
        """Shows how a fact fares to which nothing happens but an orderly restart."""
        control = self.fact("control")
        self.tell(control)
        self.stop_with("SIGTERM")
        self.look_and_ask(control)

    def _require_calls_are_told_apart(self) -> None:
        if not any(ask.by_plugin for ask in self.model.asks):
            ends = self.recorder.trace("").all("subject/llm-end")
            if any(end["code"] not in ("NO_ADAPTER", "ABORTED") for end in ends):
                raise ScenarioError(
                    "on this host the probe cannot tell which requests are the plugin's"
                )

    def holds(self, fact: Fact) -> bool:
        return bool(self.files_holding(fact.said, fact.answered))

    def files_holding(self, *words: str) -> list[Path]:
        """Of all files but the host's own records of its sessions."""
        return sorted(path for path in self.home.plugin_files() if stores.holds(path, *words))

    def was_sent(self, text: str) -> bool:
        self._require_calls_are_told_apart()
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


def _call(tool: Tool, **values: str) -> Reply:
    return Reply(ToolCall(tool.name, fill(tool.arguments, **values)))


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
