"""A contract is a named, pure function of a trace. An area is a module of them."""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from dsh_conformance.report.model import Result, Verdict
from dsh_conformance.suite.checks import Inconclusive, NotApplicable, Violated
from dsh_conformance.suite.scenario import Scenario, needs_host
from dsh_conformance.trace import Trace

Check = Callable[[Trace], None]

MAX_OFFENDING = 12
_WORST_FIRST: list[Verdict] = ["fail", "inconclusive", "pass", "not-applicable"]


def unusable(scenario: Scenario, trace: Trace | None) -> str | None:
    """Why a trace proves nothing, if it does not."""
    if trace is None or not trace.records:
        return "the scenario left no trace"
    if failure := trace.first("scenario/failed"):
        return str(failure["error"])
    if not trace.is_finished:
        return "the trace is cut off"
    if needs_host(scenario) and not trace.first("probe/loaded"):
        return "the probe never loaded"
    return None


@dataclass(frozen=True)
class Contract:
    id: str
    promise: str
    scenarios: tuple[Scenario, ...]
    check: Check

    def judge(self, traces: Mapping[str, Trace], *, live: bool = False) -> Result:
        """The worst of its verdicts on the trace of each of its scenarios."""
        results = [
            self._judge_one(scenario, traces.get(scenario.name))
            for scenario in self.scenarios
            if scenario.live or not live
        ]
        if not results:
            return Result.of(self.id, self.promise, "not-applicable", "needs the scripted model")
        return min(results, key=lambda result: _WORST_FIRST.index(result.verdict))

    def _judge_one(self, scenario: Scenario, trace: Trace | None) -> Result:
        def result(verdict: Verdict, message: str = "") -> Result:
            return Result.of(self.id, self.promise, verdict, message, scenario=scenario.name)

        if (reason := unusable(scenario, trace)) or trace is None:
            return result("inconclusive", reason or "")
        if skipped := trace.first("scenario/skipped"):
            return result("not-applicable", skipped["error"])
        try:
            self.check(trace)
        except Violated as violation:
            failed = result("fail", str(violation))
            failed.offending = list(violation.records[:MAX_OFFENDING])
            return failed
        except Inconclusive as doubt:
            return result("inconclusive", str(doubt))
        except NotApplicable as absence:
            return result("not-applicable", str(absence))
        return result("pass")


@dataclass(frozen=True)
class Area:
    name: str
    summary: str
    snapshot_kinds: tuple[str, ...] = ("",)
    """The records that its snapshot holds, by the start of their kind."""
    takes_subject: bool = False
    contracts: list[Contract] = field(default_factory=list)

    def contract(self, *scenarios: Scenario) -> Callable[[Check], Check]:
        """The function's name is the id and its docstring the promise, due on each scenario."""

        def register(check: Check) -> Check:
            promise = " ".join(str(inspect.getdoc(check)).split())
            self.add(check.__name__.replace("_", "-"), promise, scenarios, check)
            return check

        return register

    def add(self, name: str, promise: str, scenarios: tuple[Scenario, ...], check: Check) -> None:
        self.contracts.append(Contract(f"{self.name}.{name}", promise, scenarios, check))

    @property
    def scenarios(self) -> list[Scenario]:
        return list(dict.fromkeys(s for contract in self.contracts for s in contract.scenarios))

    @property
    def snapshot_id(self) -> str:
        return f"{self.name}.snapshot"

    @property
    def snapshot_promise(self) -> str:
        return f"The normalised traces of `{self.name}` are those stored for this DSH version."
