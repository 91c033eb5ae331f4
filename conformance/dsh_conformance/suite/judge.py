"""From the traces of a cell to its results and its status. It needs no host."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property

from dsh_conformance.report.model import Result, Status, Verdict
from dsh_conformance.suite import snapshots
from dsh_conformance.suite.contract import Area, Contract, unusable
from dsh_conformance.suite.deviations import deviations
from dsh_conformance.suite.normalise import normalise
from dsh_conformance.suite.scenario import needs_host
from dsh_conformance.suite.startup import host_started, why_never_started
from dsh_conformance.trace import Trace
from dsh_conformance.versions import node_is_supported, reference_version


@dataclass(frozen=True)
class Judge:
    dsh: str
    node: str
    traces: Mapping[str, Trace]
    live: bool = False
    subject: str | None = None
    """The name of the plugin that stood in for the reference one."""
    bundled: bool = False
    """Whether the host was the wheel's executable."""

    @cached_property
    def reference(self) -> str:
        return reference_version(self.dsh)

    @cached_property
    def _never_started(self) -> str | None:
        return why_never_started(self.traces)

    @cached_property
    def _known_not_to_start(self) -> str | None:
        return deviations().why_no_start(self.dsh, self.node)

    def contract(self, contract: Contract) -> Result:
        excused = self._never_started and self._known_not_to_start
        if excused and any(map(needs_host, contract.scenarios)):
            return Result.of(
                contract.id, contract.promise, "not-applicable", "the host cannot start"
            )
        return deviations().apply(
            contract.judge(self.traces, live=self.live), self.dsh, self.node, self.bundled
        )

    def snapshot(self, area: Area, matches: Callable[[str], bool] | None = None) -> Result:
        """``matches`` stands in for the comparison, and may store what it is given.

        It is offered only the traces of a known version whose contracts are all as expected.
        """

        def result(verdict: Verdict, message: str = "") -> Result:
            return Result.of(area.snapshot_id, area.snapshot_promise, verdict, message)

        if self.live:
            return result("not-applicable", "needs the scripted model")
        if self.subject and area.takes_subject:
            return result("not-applicable", "the snapshot is of the reference plugin")
        if not node_is_supported(self.node):
            return result("not-applicable", "snapshots are of the Nodes that DSH supports")
        scenarios = [scenario for scenario in area.scenarios if scenario.repeatable]
        for scenario in scenarios:
            if reason := unusable(scenario, self.traces.get(scenario.name)):
                return result("inconclusive", f"{scenario.name}: {reason}")
        if any(self.traces[scenario.name].first("scenario/degraded") for scenario in scenarios):
            return result("not-applicable", "this host could not play all of the area")
        actual = normalise((self.traces[s.name] for s in scenarios), area.snapshot_kinds)
        is_known = self.reference == self.dsh
        sound = is_known and all(self.contract(contract).expected for contract in area.contracts)
        stored = snapshots.stored(self.reference, area.name)
        if matches(actual) if matches and sound else actual == stored:
            return result("pass")
        if stored is None:
            return result("inconclusive", f"no snapshot of DSH {self.reference} is stored")
        differing = result("fail" if is_known else "warn", f"differs from DSH {self.reference}")
        differing.diff = snapshots.difference(stored, actual)
        return differing

    def status(self, results: list[Result]) -> tuple[Status, str]:
        if self._known_not_to_start and host_started(self.traces):
            return "fail", f"the host ran, against its known deviation: {self._known_not_to_start}"
        if broken := [result.id for result in results if result.is_broken]:
            return "fail", f"not as expected: {_some(broken)}"
        if self._never_started:
            return "error" if node_is_supported(self.node) else "unsupported", self._never_started
        if doubted := [result.id for result in results if not result.expected]:
            return "error", f"could not judge {_some(doubted)}"
        return "pass", ""


def _some(ids: list[str]) -> str:
    return ", ".join(ids[:3]) + (f" and {len(ids) - 3} more" if len(ids) > 3 else "")
