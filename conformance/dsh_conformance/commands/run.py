"""``dsh-conformance run``"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from dsh_conformance.console import tell
from dsh_conformance.engine import matrix
from dsh_conformance.engine.job import Job, Workers
from dsh_conformance.engine.judge import evidence_of, judge, judge_together
from dsh_conformance.engine.runner import Run, run_jobs
from dsh_conformance.errors import HarnessError, UsageError
from dsh_conformance.plugins.packing import local_path
from dsh_conformance.plugins.plugin import Plugin
from dsh_conformance.report import store
from dsh_conformance.report.model import Report
from dsh_conformance.report.traced import TracedReport
from dsh_conformance.suites.memory.subject import ROLE, pack_subject
from dsh_conformance.suites.run import catalog, deviations, snapshots
from dsh_conformance.suites.run.evidence import RunEvidence
from dsh_conformance.suites.run.pairing import (
    compare_reports,
    compare_with_references,
    require_same_kind,
)
from dsh_conformance.suites.run.repeat import worst_of
from dsh_conformance.system.folders import Throwaway
from dsh_conformance.toolchain import engines, specs
from dsh_conformance.toolchain.confinement import confinement_for
from dsh_conformance.toolchain.settings import Settings, live_environment


@dataclass(frozen=True)
class Request:
    dsh: Sequence[str]
    node: Sequence[str]
    only: list[str]
    settings: Settings
    workers: Workers = field(default_factory=Workers)
    subject: str | None = None
    """The spec of the memory plugin to judge, if not the reference one."""
    update_snapshots: bool = False
    deviations: Path | None = None
    """A fork's own file of them."""
    manifest: Path | None = None
    """The subject's, if it is not the one in the plugin."""
    with_browser: bool = False


def run(request: Request, out: Path, baseline: Path | None = None, repeat: int = 1) -> Report:
    folder = store.ReportFolder(out)
    stored = store.load(baseline) if baseline else None
    catalog.require_known(request.only)
    # If the baseline is about to be replaced, it must survive a run that is cut short.
    replaces_baseline = baseline is not None and baseline.resolve() == out.resolve()
    with _packed_subject(request) as subject:
        if stored:
            require_same_kind(
                stored, live=request.settings.live, subject=subject.name if subject else None
            )
        runs = [
            run_once(request, subject, None if replaces_baseline else folder) for _ in range(repeat)
        ]
    traced = worst_of(runs) if repeat > 1 else runs[0]
    traced.report.since_known = compare_with_references(traced)
    if stored:
        is_chosen = catalog.is_chosen(request.only, with_browser=request.with_browser)
        traced.report.baseline = compare_reports(stored, traced, is_chosen)
    folder.write(traced)
    if stored and not traced.report.baseline:
        raise HarnessError(f"no cell of the baseline {baseline} can be compared with this run")
    return traced.report


def run_once(
    request: Request, subject: Plugin | None = None, folder: store.ReportFolder | None = None
) -> TracedReport:
    settings = request.settings
    dsh_specs, nodes = (
        specs.parse_dsh(request.dsh),
        matrix.nodes(request.node, engines.default_nodes_for),
    )
    fork = deviations.read_fork(request.deviations) if request.deviations else None
    if settings.live:
        live_environment()
    if any(spec.path for spec in dsh_specs):
        confinement_for(settings, foreign_code=True)
    cells = matrix.install(dsh_specs, nodes, settings)
    scenarios = catalog.AreaScenarios(
        tuple(request.only), subject is not None, request.with_browser
    )
    for planned in cells.planned:
        cell = cells.cells[planned.index]
        cell.only, cell.command = request.only, matrix.command_line(_words(request), [planned])
        cell.browser = request.with_browser
        if fork:
            fork.apply_to(cell)
    report = cells.report("run", subject=subject.name if subject else None, live=settings.live)
    report.rules_in_suite = catalog.USUAL_COUNT
    if cells.planned:
        promises = len(scenarios.rules)
        tell(f"Judging {promises} promises in {len(cells.planned)} of {len(cells.cells)} cells ...")
    plugins = {ROLE: subject} if subject else {}
    jobs = [Job((planned,), plugins, scenarios, settings) for planned in cells.planned]
    traced = run_jobs(Run(report, jobs), request.workers, RunEvidence, folder)
    if request.update_snapshots:
        for group in evidence_of(traced, RunEvidence):
            snapshots.update(group[0], catalog.AREAS, judge_together(group)[0])
        report.cells = judge(traced, RunEvidence)
    return traced


def _words(request: Request) -> list[str]:
    words = ["run"]
    if request.with_browser:
        words.append("--browser")
    if request.settings.live:
        words.append("--live")
    if request.settings.unconfined:
        words.append("--unconfined")
    if request.subject:
        words += ["--subject", str(local_path(request.subject) or request.subject)]
    if request.manifest:
        words += ["--manifest", str(request.manifest)]
    if request.deviations:
        words += ["--deviations", str(request.deviations)]
    return words


@contextmanager
def _packed_subject(request: Request) -> Iterator[Plugin | None]:
    if request.subject is None:
        if request.manifest:
            raise UsageError("--manifest describes a plugin, so it needs --subject")
        yield None
        return
    confinement_for(request.settings, foreign_code=True)
    with Throwaway() as workspace:
        yield pack_subject(
            request.subject, request.manifest, workspace / "subject", request.settings
        )
