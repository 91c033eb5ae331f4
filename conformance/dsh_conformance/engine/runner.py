"""The one way from jobs to a report: play, save the traces, then judge."""

from collections.abc import Callable
from dataclasses import dataclass, field

import msgspec

from dsh_conformance.console import tell
from dsh_conformance.engine.evidence import JOB, Evidence
from dsh_conformance.engine.job import Job, Played, Workers, trouble_trace
from dsh_conformance.engine.judge import judge
from dsh_conformance.protocol import trace
from dsh_conformance.report.model import Details, Report
from dsh_conformance.report.store import ReportFolder
from dsh_conformance.report.traced import TracedReport
from dsh_conformance.toolchain import cache


@dataclass
class Run:
    """The jobs of one report, which has the cells that they name and no results yet."""

    report: Report
    jobs: list[Job]
    played: dict[int, Played] = field(default_factory=dict)
    """What has come back, by the index of its cell."""

    def play(self, workers: Workers, describe: Callable[[int], str]) -> TracedReport:
        """``describe`` gives the words by which the progress names the cell of that index."""
        from dsh_conformance.engine.distribute import distribute  # pytest is slow to import

        def receive(_: int, played: Played | None) -> None:
            if played:
                self.played[played.index] = played
                tell(f"Ran {describe(played.index)}")

        return self.traced(distribute(len(self.jobs), self.jobs.__getitem__, workers, receive))

    def details(self) -> Details:
        """Those that belong to each result that needs attention, once the report is judged."""
        found = {}
        for index, cell in enumerate(self.report.cells):
            sent = (played.details.get(index, {}) for played in self.played.values())
            by_trace = {name: each for part in sent for name, each in part.items()}
            for result in (each for each in cell.results if each.verdict in ("fail", "warn")):
                places = {None, result.location, *(record["at"] for record in result.offending)}
                details = by_trace.get(str(result.scenario), ())
                found[index, result.id] = [each for each in details if each.place in places]
        return found

    def traced(self, trouble: str) -> TracedReport:
        """``trouble`` is the reason for each job that has not come back."""
        traced, cells = TracedReport(self.report), self.report.cells
        for index in (job.cells[0].index for job in self.jobs):
            own = self.played.get(index) or Played(
                index, {index: trace.encode([trouble_trace(trouble)])}, None
            )
            if own.facts:
                facts = msgspec.structs.asdict(own.facts)
                cells[index] = msgspec.structs.replace(cells[index], **facts)
            others = (p for p in self.played.values() if p is not own and index in p.traces)
            parts = [trace.decode(each.traces[index]) for each in (own, *others)]
            traced.attach(cells[index], trace.encode(t for part in parts for t in part.values()))
        return traced


def run_jobs(
    run: Run, workers: Workers, suite: type[Evidence], folder: ReportFolder | None
) -> TracedReport:
    if folder:
        folder.save_unfinished(TracedReport(run.report))
    traced = run.play(workers, lambda index: run.report.cells[index].title)
    conclude(traced, suite, folder)
    rule_out_damage(traced.report)
    return traced


def conclude(traced: TracedReport, suite: type[Evidence], folder: ReportFolder | None) -> None:
    """Saves the traces, and then gives the report its results."""
    if folder:
        folder.save_unfinished(traced)
    report = traced.report
    report.cells = judge(traced, suite)
    report.complete = not any(JOB in traced.traces_of(cell) for cell in report.cells)


def rule_out_damage(report: Report) -> None:
    if any(cell.status in ("fail", "error") for cell in report.cells):
        cache.rule_out_damage()
