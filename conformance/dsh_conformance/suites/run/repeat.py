"""What varies between runs that should be alike."""

from collections import Counter

from dsh_conformance.engine.area import unusable
from dsh_conformance.errors import Exit
from dsh_conformance.protocol.normalise import normalise
from dsh_conformance.report.model import CellReport
from dsh_conformance.report.traced import TracedReport
from dsh_conformance.suites.run.catalog import AREAS

_BEST_FIRST = (Exit.OK, Exit.UNJUDGED, Exit.BROKEN)


def worst_of(runs: list[TracedReport]) -> TracedReport:
    """The run that went worst, with each cell told what differed in the others."""
    worst = max(runs, key=lambda run: _BEST_FIRST.index(run.report.exit_code))
    for index, cell in enumerate(worst.report.cells):
        outcomes = [_outcomes(run, run.report.cells[index]) for run in runs]
        for name in dict.fromkeys(name for each in outcomes for name in each):
            counts = Counter(each.get(name, "absent") for each in outcomes)
            if len(counts) > 1:
                verdicts = ", ".join(f"{count} {value}" for value, count in counts.items())
                told = (
                    f"{len(counts)} different traces" if name.startswith("scenario") else verdicts
                )
                cell.varies.append(f"{name} ({told})")
    worst.report.runs = len(runs)
    return worst


def _outcomes(run: TracedReport, cell: CellReport) -> dict[str, str]:
    traces = run.traces_of(cell)
    outcomes: dict[str, str] = {result.id: result.verdict for result in cell.results}
    for area in AREAS:
        for scenario in (
            each for each in area.scenarios.values() if each.repeatable and not run.report.live
        ):
            if not unusable(scenario, traces.get(scenario.name)):
                name = f"scenario {scenario.name}"
                outcomes[name] = outcomes.get(name, "") + normalise(
                    [traces[scenario.name]], area.snapshot_kinds
                )
    return outcomes
