"""``dsh-conformance diff``"""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import msgspec

from dsh_conformance.errors import Exit, HarnessError, UsageError
from dsh_conformance.report import regressions, store
from dsh_conformance.report.model import CellReport, Comparison, PluginChanges, Report, exit_code_of
from dsh_conformance.report.traced import TracedReport
from dsh_conformance.suites.run.catalog import is_chosen, require_known
from dsh_conformance.suites.run.pairing import compare_reports, require_same_kind
from dsh_conformance.system.folders import Throwaway, publish
from dsh_conformance.system.platform import require_posix
from dsh_conformance.toolchain.settings import Settings

PAGE = "diff.html"


class Diff(msgspec.Struct):
    """What ``--json`` prints."""

    breaks: bool
    comparisons: list[Comparison]
    unjudged: list[str]
    """Cells that have no results, or no counterpart to compare them with."""
    plugins: PluginChanges | None = None
    """In place of the comparisons, for two reports of check."""

    @property
    def exit_code(self) -> Exit:
        code = self.plugins.exit_code if self.plugins else exit_code_of(self.comparisons)
        return Exit.UNJUDGED if code == Exit.OK and self.unjudged else code


def diff(
    old: str,
    new: str,
    nodes: Sequence[str],
    only: list[str],
    settings: Settings,
    *,
    plugin: str | None = None,
    out: Path | None = None,
) -> Diff:
    require_known(only)
    if out:
        store.require_writable(out, [PAGE])
    reports = [store.finished(Path(spec)) for spec in (old, new) if _is_report(spec)]
    if [report.kind for report in reports] == ["check", "check"]:
        if only or plugin is not None:
            raise UsageError("--only and --plugin are for hosts and for reports of run")
        found = _of_checks(*reports)
    elif any(report.kind == "check" for report in reports):
        raise UsageError("a report of check can only be compared with another of check")
    else:
        found = _of_hosts(old, new, nodes, only, settings, plugin)
    if out:
        from dsh_conformance.report import html

        page = html.render_diff(found.comparisons, found.plugins, found.unjudged, found.exit_code)
        publish(out / PAGE, page.encode())
    return found


def _of_checks(old: Report, new: Report) -> Diff:
    baseline, by_plugin = regressions.Baseline(old.cells), dict[object, list[CellReport]]()
    for cell in new.cells:
        by_plugin.setdefault(cell.page, []).append(cell)
    found = regressions.joined([regressions.changes_of(c, baseline) for c in by_plugin.values()])
    if not baseline.was_used:
        raise HarnessError("there is nothing to compare; the reports have no plugin in common")
    return Diff(bool(found.regressions), [], [], found)


def _of_hosts(
    old: str,
    new: str,
    nodes: Sequence[str],
    only: list[str],
    settings: Settings,
    plugin: str | None,
) -> Diff:
    narrow = _narrowing_to(plugin, settings) if plugin is not None else None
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
    if narrow:
        comparisons = list(map(narrow, comparisons))
    return Diff(any(comparison.breaks for comparison in comparisons), comparisons, unjudged)


def _narrowing_to(spec: str, settings: Settings) -> Callable[[Comparison], Comparison]:
    from dsh_conformance.plugins.packing import pack
    from dsh_conformance.plugins.uses import uses_of
    from dsh_conformance.suites.run.narrowing import narrowed
    from dsh_conformance.toolchain.confinement import confinement_for

    require_posix()
    confinement_for(settings, foreign_code=True)
    with Throwaway() as workspace:
        plugin = pack(spec, workspace / "plugin", settings)
        uses = uses_of(Path(str(plugin.tarball)))
    title = f"{plugin.name}@{plugin.version}"
    if not uses.files and plugin.name in plugin.modules:
        raise HarnessError(f"the package {title} holds no code to read; is it built?")
    return partial(narrowed, uses=uses, plugin=title)


def _host_ran(cell: CellReport) -> bool:
    return cell.status != "unsupported" and bool(cell.results)


def _is_report(spec: str) -> bool:
    """A report's folder, or its report.json; anything else is taken for a DSH spec."""
    path = Path(spec)
    return path.name == store.REPORT or (bool(spec) and (path / store.REPORT).exists())


def _run(
    specs: list[str], nodes: Sequence[str], only: list[str], settings: Settings
) -> list[TracedReport]:
    """Runs the hosts together, so that they share the cores, and returns a report for each."""
    from dsh_conformance.commands import run
    from dsh_conformance.toolchain.engines import one_node_for
    from dsh_conformance.toolchain.specs import dsh_spec_of, parse_dsh

    require_posix()
    if "all" in specs:
        raise UsageError("diff compares one DSH with one other, so 'all' will not do")
    parsed = [parse_dsh([spec])[0] for spec in specs]
    hosts = [spec.install() for spec in parsed]
    exact = list(map(dsh_spec_of, hosts))
    request = run.Request(exact, nodes or [one_node_for(hosts)], only, settings)
    traced = run.run_once(request)
    # The matrix has the same number of cells for each DSH, in the order of the specs.
    distinct = list(dict.fromkeys(exact))
    size = len(traced.report.cells) // len(distinct)
    starts = (distinct.index(spec) * size for spec in exact)
    return [traced.only(traced.report.cells[start : start + size]) for start in starts]
