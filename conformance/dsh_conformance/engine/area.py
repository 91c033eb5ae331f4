"""An area is a set of contracts. A contract is a rule that asserts on one scenario's trace."""

import inspect
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from functools import partial

from dsh_conformance.engine.assertions import Violated
from dsh_conformance.engine.evidence import Evidence
from dsh_conformance.engine.rule import FAIL, Finding, Inconclusive, NotApplicable, Rule
from dsh_conformance.engine.scenario import Scenario
from dsh_conformance.protocol.trace import Trace
from dsh_conformance.report.model import About

Assertion = Callable[[Trace], None]


def unusable(scenario: Scenario, trace: Trace | None) -> str | None:
    """Says why a trace proves nothing, if it does not."""
    if trace is None or not trace.records:
        return "the scenario left no trace"
    if failure := trace.first("scenario/failed"):
        return str(failure["error"])
    if not trace.is_finished:
        return "the trace is cut off"
    if scenario.needs_host and not trace.first("probe/loaded"):
        return "the probe never loaded"
    return None


@dataclass(frozen=True)
class Area:
    name: str
    summary: str
    snapshot_kinds: tuple[str, ...] = ("",)
    """The records that its snapshot holds, by the start of their kind. With none it has no snapshot."""
    source: str = ""
    """The file in upstream's repository that makes its promises, unless a contract names another."""
    about: About = "host"
    takes_subject: bool = False
    is_optional: bool = False
    """It runs only when it is asked for."""
    rules: list[Rule[Evidence]] = field(default_factory=list)
    scenarios: dict[str, Scenario] = field(default_factory=dict)

    def contract(
        self, *scenarios: Scenario, source: str | None = None
    ) -> Callable[[Assertion], Assertion]:
        """The function's name is the id and its docstring the promise, due on each scenario."""

        def register(assertion: Assertion) -> Assertion:
            promise = " ".join(str(inspect.getdoc(assertion)).split())
            self.add(assertion.__name__.replace("_", "-"), promise, scenarios, assertion, source)
            return assertion

        return register

    def add(
        self,
        name: str,
        promise: str,
        scenarios: tuple[Scenario, ...],
        assertion: Assertion,
        source: str | None = None,
    ) -> None:
        self.add_rule(
            name, promise, scenarios, partial(_violations, scenarios, assertion), source=source
        )

    def add_rule(
        self,
        name: str,
        promise: str,
        scenarios: tuple[Scenario, ...],
        find: Callable[[Evidence], Iterator[Finding]],
        *,
        source: str | None = None,
        hosts: str = "",
    ) -> None:
        for scenario in scenarios:
            if self.scenarios.setdefault(scenario.name, scenario) is not scenario:
                raise ValueError(f"two scenarios are named {scenario.name}")
        traces = tuple(scenario.name for scenario in scenarios)
        rule = Rule(f"{self.name}.{name}", promise, self.about, traces, find)
        self.rules.append(replace(rule, source=source or self.source, hosts=hosts))

    @property
    def snapshot_id(self) -> str:
        return f"{self.name}.snapshot"


def played_of(scenarios: tuple[Scenario, ...], evidence: Evidence) -> list[Scenario]:
    played = [scenario for scenario in scenarios if scenario.live or not evidence.report.live]
    if not played:
        raise NotApplicable("needs the scripted model")
    return played


def _violations(
    scenarios: tuple[Scenario, ...], assertion: Assertion, evidence: Evidence
) -> Iterator[Finding]:
    """A violation in any scenario outranks a doubt in another, and a doubt outranks a pass."""
    played = played_of(scenarios, evidence)
    doubts: list[Inconclusive] = []
    absences: list[NotApplicable] = []
    for scenario in played:
        try:
            assertion(usable_trace(scenario, evidence))
        except Violated as violation:
            yield Finding(FAIL, str(violation), records=violation.records, trace=scenario.name)
            return
        except Inconclusive as doubt:
            doubts.append(doubt)
        except NotApplicable as absence:
            absences.append(absence)
    if doubts:
        raise doubts[0]
    if len(absences) == len(played):
        raise absences[0]


def usable_trace(scenario: Scenario, evidence: Evidence) -> Trace:
    trace = evidence.ended(scenario.name)
    if reason := unusable(scenario, trace):
        raise Inconclusive(reason)
    if skipped := trace.first("scenario/skipped"):
        raise NotApplicable(skipped["error"])
    return trace
