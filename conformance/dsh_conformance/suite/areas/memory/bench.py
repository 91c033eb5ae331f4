"""A host with the memory plugin in it, and ways to see what the plugin did from outside."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import count
from operator import attrgetter
from pathlib import Path
from typing import TYPE_CHECKING, Any

from dsh_conformance.errors import NeverStartedError, ScenarioError
from dsh_conformance.launch.home import Home
from dsh_conformance.launch.subject import Watch
from dsh_conformance.model import ANSWER, Ask, Reply, ToolCall
from dsh_conformance.suite.areas.memory import manifest
from dsh_conformance.suite.areas.memory.manifest import fill, fill_reply
from dsh_conformance.suite.checks import NotApplicable
from dsh_conformance.suite.scenario import SharedScenario, shared_at

if TYPE_CHECKING:
    from dsh_conformance.launch.host import Host, Session
    from dsh_conformance.launch.rig import Rig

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


def is_distillation(ask: Ask) -> bool:
    """The agent loop always offers the host's file tools; a plugin's own call does not."""
    return "read" not in ask.tools


class Bench:
    def __init__(self, rig: "Rig") -> None:
        self.rig = rig
        self.subject, self.manifest = manifest.load(rig.settings.subject)
        self._numbers = count(1)
        self._routed = False
        self._loads = True
        if rig.settings.subject:
            rig.holds_foreign_code = True
            rig.lent = self.subject.dependencies
            rig.redactor.hide_secrets(self.manifest.config, "config")
        rig.redactor.hide(str(self.subject.directory), "<subject>")
        rig.model.on(is_distillation, self.manifest.distil.nothing)
        try:
            self._host: Host | None = self.another_host()
        except NeverStartedError as error:
            # If the host boots without it, the plugin is at fault, and remembers nothing.
            self._loads = False
            self._host = self.another_host()
            rig.note("subject/unloadable", error=str(error))

    @property
    def host(self) -> "Host":
        if self._host is None or not self._host.process.alive:
            self._host = self.another_host()
        return self._host

    def another_host(self) -> "Host":
        watch = Watch((self.subject.name,), self.subject.rows)
        if not self._loads:
            return self.rig.start(watch=watch)
        route = self.manifest.distil.route if self._routed else None
        names = {"provider": "deepseek-official", "model": CONFIGURED_MODEL, **self._places}
        config = fill(_merged(self.manifest.config, route or {}), **names)
        row = {"id": self.manifest.row or self.subject.rows[0], "config": config}
        bundle = self.subject.place(self.rig.home, "headless")
        host = self.rig.start(watch=watch, bundles=[bundle], rows=[row] if config else [])
        host.call("subject.settle")
        return host

    def stop(self, signal: str = "SIGTERM") -> None:
        """The next use of ``host`` starts another."""
        host = self.host
        host.signal(signal)
        host.wait_exit()

    def restart(self, *, routed: bool = False) -> None:
        self._routed = routed
        self._host = self.another_host()

    def reset(self) -> None:
        """Notes stay, as in real use. Jobs that a scenario left unfinished on purpose do not."""
        for job in self.files("jobs") if self.manifest.jobs else ():
            job.unlink()
        if self._host and self._routed:
            self._host.process.end()
        elif self._host and self._host.process.alive:
            self._host.reset()
        self._routed = False

    def needs(self, *keys: str) -> None:
        if missing := [key for key in keys if attrgetter(key)(self.manifest) is None]:
            raise NotApplicable(f"{manifest.FILE} does not give {' or '.join(missing)}")

    def files(self, kind: str) -> Files:
        root, *parts = getattr(self.manifest, kind).split("/")
        fixed = next(
            (i for i, part in enumerate(parts) if re.search(r"[*?\[]", part)), len(parts) - 1
        )
        folder = Path(fill(root, **self._places), *parts[:fixed])
        if not self.rig.home.holds(folder):
            raise ScenarioError(f"the plugin's `{kind}` are behind a link that leaves the home")
        return Files(folder, "/".join(parts[fixed:]), self.rig.home)

    def word(self, stem: str) -> str:
        """A word that is in no other text, and that no recorded text may show."""
        word = f"{stem}{next(self._numbers):04}x"
        self.rig.redactor.hide(word)
        return word

    def fact(self, label: str, *, extra: str = "", said: str = "", title: str = "") -> Fact:
        topic, answered, distilled = map(self.word, ("project", "answered", "distilled"))
        fact = Fact(label, topic, said or self.word("said"), answered, distilled, extra)
        self.rig.script(fact.prompt, f"Noted, {fact.answered}.")
        if self.manifest.distil.reply:
            self.distils(fact, Reply(self.output(fact, title)))
        return fact

    def output(self, fact: Fact, title: str = "") -> str:
        """What a model would answer when asked to distil this fact."""
        return fill_reply(
            self.manifest.distil.reply or "", title=title or fact.topic, text=fact.note
        )

    def distils(self, fact: Fact, reply: Reply) -> None:
        self.rig.model.on(lambda ask: self._distils(fact, ask), reply)

    def open(self, *, host: "Host | None" = None, **options: object) -> "Session":
        return (host or self.host).open(f"session-{next(self._numbers)}", **options)

    def settle(self) -> None:
        self.host.call("subject.settle")

    def tell(self, fact: Fact, session: "Session | None" = None) -> "Session":
        session = session or self.open()
        session.turn(fact.prompt)
        session.flush()
        self.settle()
        return session

    def ask(self, session: "Session", question: str) -> Ask | None:
        """The first request of a turn with this prompt, if it got as far as the model."""
        self.rig.script(question, ANSWER)
        earlier = len(self.rig.model.asks)
        session.turn(question)
        self.settle()
        return next(
            (ask for ask in self.rig.model.asks[earlier:] if not is_distillation(ask)), None
        )

    def recall(self, fact: Fact, session: "Session", when: str, question: str = "") -> bool:
        ask = self.ask(session, question or fact.question)
        times = max(ask.text.count(word) for word in (fact.said, fact.answered)) if ask else None
        self.rig.note("memory/recalled", fact=fact.label, when=when, times=times)
        return bool(times)

    def use(self, tool: str, **values: str) -> str:
        """Has the model call one of the manifest's tools, and returns the result that it gets."""
        described = getattr(self.manifest.tools, tool)
        call = ToolCall(described.name, fill(described.arguments, **values))
        prompt = self.word("errand")
        self.rig.script(prompt, Reply(call), ANSWER)
        self.open().turn(prompt)
        self.settle()
        asks = (ask for ask in self.rig.model.asks if prompt in ask.text)
        return "".join(result for ask in asks for m in ask.messages for result in m.tool_results)

    def look(self, fact: Fact, when: str = "settled") -> None:
        """Record where the fact has got to."""
        counts = {
            kind: self.files(kind).occurrences(fact.said)
            if kind == "notes"
            else len(self.files(kind).holding(fact.said))
            for kind in ("notes", "jobs")
            if getattr(self.manifest, kind)
        }
        calls = sum(self._distils(fact, ask) for ask in self.rig.model.asks)
        stored = self.holds(fact)
        self.rig.note(
            "memory/found", fact=fact.label, when=when, stored=stored, calls=calls, **counts
        )

    def holds(self, fact: Fact) -> bool:
        return self.is_stored(fact.said) or self.is_stored(fact.answered)

    def is_stored(self, text: str) -> bool:
        """Whether it is in any file but the host's own records of its sessions."""
        return any(text.encode() in path.read_bytes() for path in self.rig.home.plugin_files())

    def was_sent(self, text: str) -> bool:
        return any(is_distillation(ask) and text in ask.text for ask in self.rig.model.asks)

    @property
    def _places(self) -> dict[str, Path]:
        home = self.rig.home
        return {"home": home.user, "dsh_home": home.dsh, "workspace": home.workspace}

    def _distils(self, fact: Fact, ask: Ask) -> bool:
        # A request may also quote notes of other facts, but only its own fact's prompt.
        return is_distillation(ask) and f"codeword of {fact.topic}" in ask.text.replace(
            f"The codeword of {fact.topic}", ""
        )


def _merged(base: dict[str, Any], over: dict[str, Any]) -> dict[str, Any]:
    nested = {
        key: _merged(base[key], value)
        for key, value in over.items()
        if isinstance(value, dict) and isinstance(base.get(key), dict)
    }
    return base | over | nested


def on_bench(lane: str = "") -> Callable[[Callable[[Bench], None]], SharedScenario]:
    """Scenarios of one lane share a home and a host; lanes run side by side."""
    return shared_at(Bench, lane)
