"""Judges a stored report again, from its traces."""

from pathlib import Path

from dsh_conformance import fingerprints
from dsh_conformance.engine.evidence import Evidence
from dsh_conformance.engine.judge import evidence_of, judge_together, with_results
from dsh_conformance.errors import UsageError
from dsh_conformance.report.model import CellReport, Result
from dsh_conformance.report.traced import TracedReport


def judge_again(stored: TracedReport, suite: type[Evidence], path: Path) -> list[CellReport]:
    """The same suite must come to the same results. Another may know better, where it can tell."""
    cells: dict[int, CellReport] = {}
    for group in evidence_of(stored, suite):
        for evidence, fresh in zip(group, judge_together(group), strict=True):
            if stored.report.suite == fingerprints.suite():
                cell = with_results(evidence, fresh)
                _require_same(evidence.cell, cell, path)
            else:
                cell = with_results(evidence, _better_of(evidence, fresh))
                cell.reach = evidence.cell.reach
            cells[id(evidence.cell)] = cell
    return [cells.get(id(cell), cell) for cell in stored.report.cells]


def _require_same(stored: CellReport, fresh: CellReport, path: Path) -> None:
    altered = f"{path} was altered: in {stored.title},"
    by_id = {result.id: result for result in fresh.results}
    if odd := set(by_id) ^ {result.id for result in stored.results}:
        raise UsageError(f"{altered} {min(odd)} was added or taken out")
    for result in stored.results:
        again = by_id[result.id]
        if (result.verdict, result.expected) != (again.verdict, again.expected):
            raise UsageError(f"{altered} its traces give {again.id} the verdict {again.verdict}")
    if fresh.status != stored.status:
        raise UsageError(f"{altered} the status should be {fresh.status}")


def _better_of(evidence: Evidence, fresh: list[Result]) -> list[Result]:
    rules = {rule.id: rule for rule in evidence.rules()}
    by_id = {result.id: result for result in fresh}

    def better(stored: Result) -> Result:
        rule = rules.get(stored.id)
        if rule is None or rule.is_snapshot:  # a snapshot belongs to the probes of its own release
            return stored
        if (stored.verdict, by_id[stored.id].verdict) == ("fail", "not-applicable"):
            return stored  # today another rule may name it, which the older report does not have
        if by_id[stored.id].verdict != "inconclusive":
            return by_id[stored.id]
        # Today's rule may want records that the older release did not make. But a pass needs a trace.
        has_its_traces = all(evidence.trace(name).has_ended for name in rule.traces)
        return by_id[stored.id] if stored.verdict == "pass" and not has_its_traces else stored

    return list(map(better, evidence.cell.results))
