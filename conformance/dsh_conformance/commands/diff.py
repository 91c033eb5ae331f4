"""``dsh-conformance diff``"""

from collections.abc import Sequence
from pathlib import Path

import msgspec

from dsh_conformance.diff.pairing import compare_reports, require_same_kind
from dsh_conformance.errors import Exit, HarnessError, UsageError
from dsh_conformance.launch.settings import Settings
from dsh_conformance.report import store
from dsh_conformance.report.evidence import Evidence
from dsh_conformance.report.model import CellReport, Comparison, exit_code_of
from dsh_conformance.suite.catalog import is_chosen, select
from dsh_conformance.versions import known


class Diff(msgspec.Struct):
    """What ``--json`` prints."""

    breaks: bool
    comparisons: list[Comparison]
    unjudged: list[str]
    """Cells that have no results, or no counterpart to compare them with."""

    @property
    def exit_code(self) -> Exit:
        code = exit_code_of(self.comparisons)
        return Exit.UNJUDGED if code == Exit.OK and self.unjudged else code


def diff(old: str, new: str, nodes: Sequence[str], only: list[str], settings: Settings) -> Diff:
    select(only)
    stored = {spec: store.load(Path(spec)) for spec in (old, new) if _is_report(spec)}
    to_run = [spec for spec in (old, new) if spec not in stored]
    fresh = iter(_run(to_run, nodes, only, settings) if to_run else ())
    before, after = (stored.get(spec) or next(fresh) for spec in (old, new))
    require_same_kind(before, live=after.report.live, subject=after.report.subject)
    comparisons = compare_reports(before, after, is_chosen(only))
    cells = [*before.report.cells, *after.report.cells]
    unjudged = [f"{c.title}: {c.reason}" for c in cells if c.status == "error" and not c.results]
    if not any(_host_ran(cell) for cell in after.report.cells) or not comparisons:
        reasons = [f"{cell.title}: {cell.reason}" for cell in cells if cell.reason]
        raise HarnessError(f"there is nothing to compare; {'; '.join(reasons) or 'no cells match'}")
    return Diff(any(comparison.breaks for comparison in comparisons), comparisons, unjudged)


def _host_ran(cell: CellReport) -> bool:
    return cell.status != "unsupported" and bool(cell.results)


def _is_report(spec: str) -> bool:
    """A report's folder, or its report.json; anything else is taken for a DSH spec."""
    path = Path(spec)
    return path.name == store.REPORT or (bool(spec) and (path / store.REPORT).exists())


def _run(
    specs: list[str], nodes: Sequence[str], only: list[str], settings: Settings
) -> list[Evidence]:
    """All in one run, so that they share the cores; then apart again."""
    from dsh_conformance.commands import run
    from dsh_conformance.hosts.specs import dsh_spec_of, parse_dsh

    if "all" in specs:
        raise UsageError("diff compares one DSH with one other, so 'all' will not do")
    parsed = [parse_dsh([spec])[0] for spec in specs]
    exact = [dsh_spec_of(spec.install()) for spec in parsed]
    request = run.Request(exact, nodes or [known().tool_node], only, settings)
    evidence, specs_of_cells = run.gather(request)
    cells = list(zip(specs_of_cells, evidence.report.cells, strict=True))
    return [evidence.only([cell for of, cell in cells if of == spec]) for spec in exact]
