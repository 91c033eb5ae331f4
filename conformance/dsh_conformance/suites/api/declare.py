"""A contract of the plugin API: an experiment in the host, and the facts that it must find."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial

import msgspec

from dsh_conformance.engine.area import Area, played_of, usable_trace
from dsh_conformance.engine.assertions import given_all
from dsh_conformance.engine.evidence import Evidence
from dsh_conformance.engine.rule import FAIL, Finding, NotApplicable
from dsh_conformance.engine.scenario import SharedHost, SharedScenario
from dsh_conformance.launch.boot import ProfileName, start
from dsh_conformance.launch.host import Host
from dsh_conformance.launch.testbed import Testbed
from dsh_conformance.protocol import actions
from dsh_conformance.protocol.actions import Form
from dsh_conformance.protocol.trace import Record
from dsh_conformance.suites.api.models import Model
from dsh_conformance.suites.host.web import WebHost
from dsh_conformance.versions import order

PLAIN: tuple[Form, ...] = ("plain",)
LISTENERS: tuple[Form, ...] = ("plain", "async", "prepended", "one-of-several", "on-the-agent")
TURNS: tuple[Form, ...] = ("first-turn", "later-turn", "child-session")
NEW_SESSION: tuple[Form, ...] = ("first-turn",)
"""For an experiment that reads the whole history, or changes the agent for good."""
EVERY_FORM = (*LISTENERS, *TURNS)

Facts = Mapping[str, object]
Compare = Callable[[Record, Record], str | None]
"""From the records that begin and end an experiment to what is wrong, if anything is."""


@dataclass(frozen=True)
class Hosts:
    """The known versions that make a promise. Another host counts as the one that it resembles."""

    since: str | None = None
    until: str | None = None

    def require(self, evidence: Evidence) -> None:
        reference = order(evidence.reference() or evidence.dsh)
        if self.since and reference < order(self.since):
            raise NotApplicable(f"DSH promises this from {self.since} on")
        if self.until and reference > order(self.until):
            raise NotApplicable(f"DSH promises this up to {self.until}")

    def __str__(self) -> str:
        bounds = {"from": self.since, "up to": self.until}
        return " ".join(f"{word} {version}" for word, version in bounds.items() if version)


ALL_HOSTS = Hosts()
FROM_0_1_2 = Hosts(since="0.1.2-rc.1")
FROM_0_1_5 = Hosts(since="0.1.5-rc.1")
FROM_0_2_1 = Hosts(since="0.2.1-rc.2")
UP_TO_0_1_5 = Hosts(until="0.1.5-rc.1")


class ApiArea:
    """Its experiments are in the file of ``probes/api`` with the same name."""

    def __init__(
        self, name: str, summary: str, *, source: str, profile: ProfileName = "headless"
    ) -> None:
        # Its contracts name every fact that is recorded, so a snapshot would add nothing.
        self.area = Area(name, summary, snapshot_kinds=(), source=source)
        self._profile = profile

    def contract(
        self,
        name: str,
        promise: str,
        facts: Facts,
        forms: Sequence[Form] = PLAIN,
        *,
        hosts: Hosts = ALL_HOSTS,
        source: str | None = None,
    ) -> None:
        """The experiment of this name must find these facts in each form. It may find others too."""
        request = actions.Experiment(self.area.name, name, list(forms))
        self._add(name, promise, [request], partial(_unmet_facts, facts), hosts, source)

    def agrees_with(self, model: Model, promise: str) -> None:
        """The host must answer each of the model's programs as the model does."""
        requests = [model.request(steps) for steps in model.programs()]
        self._add(model.name, promise, requests, partial(_disagreement, model), ALL_HOSTS, None)

    def _add(
        self,
        name: str,
        promise: str,
        requests: list[actions.Experiment],
        compare: Compare,
        hosts: Hosts,
        source: str | None,
    ) -> None:
        def play(host: Host | WebHost) -> None:
            for request in requests:
                (host.host if isinstance(host, WebHost) else host).call(request)

        make_host: Callable[[Testbed], SharedHost] = WebHost if self._profile == "web" else start
        scenario = SharedScenario(
            f"{self.area.name}-{name}", play, repeatable=False, make_host=make_host
        )
        find = partial(_findings, scenario, compare, hosts)
        self.area.add_rule(name, promise, (scenario,), find, source=source, hosts=str(hosts))


def _findings(
    scenario: SharedScenario, compare: Compare, hosts: Hosts, evidence: Evidence
) -> Iterator[Finding]:
    """The forms that go wrong in the same way give one finding."""
    hosts.require(evidence)
    trace = usable_trace(played_of((scenario,), evidence)[0], evidence)
    begins, ends = given_all(trace, "experiment/begin"), given_all(trace, "experiment/end")
    wrong: dict[str, list[Record]] = {}
    for begin, end in zip(begins, ends, strict=True):
        if (
            problem := f"a plugin that tries it gets {end['error']}"
            if end["error"]
            else compare(begin, end)
        ):
            wrong.setdefault(problem, []).append(end)
    for problem in sorted(wrong, key=len):
        forms = dict.fromkeys(end["form"] for end in wrong[problem])
        is_every_form = len(forms) == len({end["form"] for end in ends})
        cause = problem if is_every_form else f"{problem} (only as {', '.join(forms)})"
        yield Finding(FAIL, cause, records=wrong[problem])


def _spelled(value: object) -> str:
    return "absent" if value is None else msgspec.json.encode(value).decode()


def _unmet_facts(expected: Facts, _begin: Record, end: Record) -> str | None:
    found = {name: _spelled((end["facts"] or {}).get(name)) for name in expected}
    wanted = {name: _spelled(value) for name, value in expected.items()}
    unmet = [
        f"{name} is {found[name]}, not {wanted[name]}"
        for name in expected
        if found[name] != wanted[name]
    ]
    return " and ".join(unmet) or None


def _disagreement(model: Model, begin: Record, end: Record) -> str | None:
    return model.disagreement(begin["steps"], end["facts"]["answers"])
