"""The one way from jobs to a report: play, save the traces, then judge."""

import msgspec

from dsh_conformance.console import tell
from dsh_conformance.engine.evidence import JOB, Evidence
from dsh_conformance.engine.job import Job, Played, Workers, trouble_trace
from dsh_conformance.engine.judge import judge
from dsh_conformance.protocol import trace
from dsh_conformance.report.model import Report
from dsh_conformance.report.store import ReportFolder
from dsh_conformance.report.traced import TracedReport
from dsh_conformance.system.signals import raise_if_interrupted
from dsh_conformance.toolchain import cache


def run_jobs(
    report: Report,
    jobs: list[Job],
    workers: Workers,
    suite: type[Evidence],
    folder: ReportFolder | None,
) -> TracedReport:
    """``report`` has the cells that the jobs name, and no results yet."""
    if folder:
        folder.save_unfinished(TracedReport(report))
    traced = _play(report, jobs, workers)
    if folder:
        folder.save_unfinished(traced)
    report.cells = judge(traced, suite)
    report.complete = not any(JOB in traced.traces_of(cell) for cell in report.cells)
    if any(cell.status in ("fail", "error") for cell in report.cells):
        cache.rule_out_damage()
    return traced


def _play(report: Report, jobs: list[Job], workers: Workers) -> TracedReport:
    from dsh_conformance.engine.distribute import distribute  # pytest is slow to import

    played: dict[int, Played] = {}

    def receive(each: Played) -> None:
        played[each.index] = each
        tell(f"Ran {report.cells[each.index].title}")

    trouble = distribute(jobs, workers, receive) if jobs else ""
    raise_if_interrupted()
    traced = TracedReport(report)
    for index in (job.cells[0].index for job in jobs):
        own = played.get(index) or Played(
            index, {index: trace.encode([trouble_trace(trouble)])}, None
        )
        if own.facts:
            facts = msgspec.structs.asdict(own.facts)
            report.cells[index] = msgspec.structs.replace(report.cells[index], **facts)
        others = (each for each in played.values() if each is not own and index in each.traces)
        parts = [trace.decode(each.traces[index]) for each in (own, *others)]
        traced.attach(report.cells[index], trace.encode(t for part in parts for t in part.values()))
    return traced
