"""``dsh-conformance run``"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from dsh_conformance.console import tell
from dsh_conformance.diff.pairing import compare_reports, require_same_kind
from dsh_conformance.diff.repeat import worst_of
from dsh_conformance.errors import HarnessError
from dsh_conformance.hosts import cache, specs
from dsh_conformance.hosts.provision import provision, with_confinement
from dsh_conformance.launch.settings import Settings, live_environment
from dsh_conformance.report import store
from dsh_conformance.report.evidence import Evidence
from dsh_conformance.report.model import Report
from dsh_conformance.suite import matrix, stage
from dsh_conformance.suite.areas.memory import manifest
from dsh_conformance.suite.catalog import is_chosen, promise_of, select
from dsh_conformance.suite.judge import Judge
from dsh_conformance.suite.plan import Plan
from dsh_conformance.suite.runner import Workers, fill


@dataclass(frozen=True)
class Request:
    dsh: Sequence[str]
    node: Sequence[str]
    only: list[str]
    settings: Settings
    workers: Workers = field(default_factory=Workers)
    update_snapshots: bool = False


def run(request: Request, out: Path, baseline: Path | None = None, repeat: int = 1) -> Report:
    folder = store.ReportFolder(out)
    stored = store.load(baseline) if baseline else None
    if stored:
        require_same_kind(stored, live=request.settings.live, subject=_subject(request))
    # If the baseline is about to be replaced, it must survive a run that is cut short.
    replaces_baseline = baseline is not None and baseline.resolve() == out.resolve()
    runs = [gather(request, None if replaces_baseline else folder.begin)[0] for _ in range(repeat)]
    evidence = worst_of(runs) if repeat > 1 else runs[0]
    if stored:
        evidence.report.baseline = compare_reports(stored, evidence, is_chosen(request.only))
    folder.write(evidence)
    if stored and not evidence.report.baseline:
        raise HarnessError(f"no cell of the baseline {baseline} can be compared with this run")
    return evidence.report


def gather(
    request: Request, on_begin: Callable[[Report], None] | None = None
) -> tuple[Evidence, list[str]]:
    """The evidence, and for each of its cells the spec of its DSH."""
    settings, selection, subject = request.settings, select(request.only), _subject(request)
    dsh_specs, node_specs = specs.parse_dsh(request.dsh), specs.parse_nodes(request.node)
    if settings.live:
        live_environment()
    if subject or any(spec.directory for spec in dsh_specs):
        with_confinement(settings)
    slots = matrix.install(dsh_specs, node_specs)
    words = [
        *["--live"] * settings.live,
        *(["--unconfined"] if settings.unconfined else []),
        *(["--subject", settings.subject] if settings.subject else []),
    ]
    evidence = matrix.unfinished(slots, "run", words, subject)
    if on_begin:
        on_begin(evidence.report)
    plan = Plan([slot.planned for slot in slots if slot.planned], request.only, settings)
    if plan.cells:
        provision(settings, pnpm=stage.needs_pnpm(selection.scenarios))
        tell(
            f"Judging {len(selection.ids)} promises in {len(plan.cells)} of {len(slots)} cells ..."
        )
    promises = {id_: promise_of(id_) for id_ in selection.ids}
    options = ["--snapshot-update"] * request.update_snapshots
    fill(slots, plan, request.workers, promises, evidence, options)
    for cell in evidence.report.cells:
        if cell.traces:
            judge = Judge(cell.dsh, cell.node, evidence.traces_of(cell), settings.live)
            cell.status, cell.reason = judge.status(cell.results)
            cell.reference, cell.only = judge.reference, request.only
    if any(cell.status in ("fail", "error") for cell in evidence.report.cells):
        cache.rule_out_damage()
    return evidence, [slot.planned.dsh if slot.planned else "" for slot in slots]


def _subject(request: Request) -> str | None:
    directory = request.settings.subject
    return manifest.load(directory)[0].name if directory else None
