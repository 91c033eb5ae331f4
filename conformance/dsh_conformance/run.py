"""``dsh-conformance run``"""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from dsh_conformance import __version__, matrix, trace
from dsh_conformance.console import tell
from dsh_conformance.hosts import specs
from dsh_conformance.hosts.provision import provision
from dsh_conformance.launch.process import raise_if_interrupted
from dsh_conformance.launch.settings import Settings, live_environment
from dsh_conformance.redaction import Redactor
from dsh_conformance.report.model import SCHEMA, CellReport, Report, Result
from dsh_conformance.report.store import ReportFolder
from dsh_conformance.suite import stage
from dsh_conformance.suite.areas.memory import manifest
from dsh_conformance.suite.catalog import Selection, promise_of, select
from dsh_conformance.suite.judge import Judge
from dsh_conformance.suite.plan import Plan
from dsh_conformance.suite.runner import Received, run_suite


@dataclass(frozen=True)
class Request:
    dsh: Sequence[str]
    node: Sequence[str]
    only: list[str]
    out: Path
    workers: int | None
    settings: Settings
    update_snapshots: bool = False


def run(request: Request) -> Report:
    settings, selection = request.settings, select(request.only)
    dsh_specs, node_specs = specs.parse_dsh(request.dsh), specs.parse_nodes(request.node)
    if settings.live:
        live_environment()
    subject = manifest.load(settings.subject)[0].name if settings.subject else None
    folder = ReportFolder(request.out)
    slots = matrix.install(dsh_specs, node_specs)
    runnable = {slot.planned.key: slot for slot in slots if slot.planned}
    options = ["--live"] * settings.live
    options += ["--subject", matrix.shell_word(settings.subject)] if settings.subject else []
    for slot in runnable.values():
        slot.report.command = " ".join(["dsh-conformance run", slot.report.command, *options])

    # From here on, whatever ends this run, the folder cannot pass off an older run's verdict.
    report = Report(
        SCHEMA, False, __version__, settings.live, [slot.report for slot in slots], subject
    )
    folder.write(report)
    if runnable:
        provision(settings, pnpm=stage.needs_pnpm(selection.scenarios))
        tell(f"Judging {len(selection.ids)} promises in {len(runnable)} of {len(slots)} cells ...")
        received = run_suite(
            Plan([slot.planned for slot in slots if slot.planned], request.only, settings),
            _worker_count(request.workers, len(runnable)),
            lambda key: tell(f"Ran {runnable[key].report.title}"),
            ["--snapshot-update"] * request.update_snapshots,
        )
        raise_if_interrupted()
        for key, slot in runnable.items():
            _fill(slot.report, received[key], selection, folder, live=settings.live)
    report.complete = all(slot.report.traces for slot in runnable.values())
    folder.write(report)
    return report


def _worker_count(asked: int | None, cells: int) -> int:
    """One worker would only add its start-up: a cell's launches overlap in any case."""
    count = min(cells, (os.cpu_count() or 1) if asked is None else asked)
    return count if count > 1 else 0


def _fill(
    cell: CellReport, received: Received, selection: Selection, folder: ReportFolder, *, live: bool
) -> None:
    trouble = Redactor().text(received.trouble)
    cell.results = [
        received.results.get(id_) or Result.of(id_, promise_of(id_), "inconclusive", trouble)
        for id_ in selection.ids
    ]
    if received.evidence is None:
        cell.reason = trouble
        return
    traces = trace.decode(received.evidence.traces)
    judge = Judge(cell.dsh, cell.node, traces, live)
    cell.status, cell.reason = judge.status(cell.results)
    cell.reference = judge.reference
    cell.packages, cell.overrides = received.evidence.packages, received.evidence.overrides
    refusals = (record for each in traces.values() for record in each.all("guard/refused"))
    cell.refused = sorted({record["address"] for record in refusals})
    cell.traces = folder.add_traces(cell, received.evidence.traces)
