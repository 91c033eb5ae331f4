"""Compares two cells."""

from collections.abc import Callable, Iterator, Mapping

from dsh_conformance.engine.area import unusable
from dsh_conformance.protocol.normalise import normalise
from dsh_conformance.protocol.trace import Trace
from dsh_conformance.report.model import CellReport, Comparison, ContractChange
from dsh_conformance.report.traced import TracedReport
from dsh_conformance.suites import history
from dsh_conformance.suites.host import surface
from dsh_conformance.suites.run import snapshots, surface_changes
from dsh_conformance.suites.run.catalog import AREAS
from dsh_conformance.versions import known

Side = tuple[TracedReport, CellReport]


def compare(old: Side, new: Side, wanted: Callable[[str], bool] = lambda _: True) -> Comparison:
    """``wanted`` picks the ids that the newer side was asked to judge."""
    (old_report, old_cell), (new_report, new_cell) = old, new
    before, after = old_report.traces_of(old_cell), new_report.traces_of(new_cell)
    comparison = Comparison(old_cell.title, new_cell.title)
    comparison.contracts = list(_contract_changes(old_cell, new_cell, wanted))
    comparison.sequences = _sequence_changes(before, after)
    surfaces = _surface_of(old_cell, before), _surface_of(new_cell, after)
    if surfaces[0] and surfaces[1]:
        _compare_surfaces(comparison, surfaces[0], surfaces[1])
        _note_sources(comparison, old_cell.dsh_source, new_cell.dsh_source)
        failed = [_web_failed(traces) for traces in (before, after)]
        comparison.unjudged = failed[0] != failed[1]
    elif all(surface.host_surface.name in traces for traces in (before, after)):
        comparison.unjudged = bool(surfaces[0] or surfaces[1])
        if comparison.unjudged:
            comparison.notes.append("The surface of one host could not be read.")
    else:
        comparison.notes.append(
            "Surfaces were not compared: that needs the boot area on both sides."
        )
    for cell in (old_cell, new_cell):
        if cell.status == "error":
            comparison.notes.append(f"{cell.title}: {cell.reason}")
    return comparison


def compare_with_reference(side: Side) -> Comparison | None:
    """The reference is not run. Its surface is stored, and so is which contracts fail on it."""
    report, cell = side
    before = history.surface_of(str(cell.reference))
    if not before or (after := surface.read(report.traces_of(cell))) is None:
        return None
    comparison = Comparison(f"DSH {cell.reference}", f"DSH {cell.dsh}")
    comparison.contracts = [
        ContractChange(result.id, "newly-fails", result.promise, result.message)
        for result in cell.results
        if result.is_broken and result.about == "host"
    ]
    _compare_surfaces(comparison, before, after)
    _note_sources(comparison, known().dsh.get(str(cell.reference)), cell.dsh_source)
    return comparison


def _surface_of(cell: CellReport, traces: Mapping[str, Trace]) -> surface.Surface | None:
    """Earlier releases read less. For a published host that is known, the rest is stored."""
    found = surface.read(traces)
    is_known = cell.dsh_source == known().dsh.get(cell.dsh) and cell.node_source != "bundled"
    is_on_linux = (cell.platform or "linux").startswith("linux")  # where the stored one was read
    if found and is_known and is_on_linux and surface.web_surface.name not in traces:
        stored = history.surface_of(cell.dsh)
        found["events"][""] |= stored.get("events", {}).get("", set())
        return stored | found
    return found


def _web_failed(traces: Mapping[str, Trace]) -> bool:
    web = traces.get(surface.web_surface.name)
    return web is not None and unusable(surface.web_surface, web) is not None


def _compare_surfaces(
    comparison: Comparison, before: surface.Surface, after: surface.Surface
) -> None:
    comparison.surface = surface_changes.changes(before, after)
    comparison.moved = surface_changes.moves(before, after)
    for title, side in ((comparison.old, before), (comparison.new, after)):
        if "web/services" not in side:
            comparison.notes.append(f"The `web` profile of {title} was not read.")


def _note_sources(comparison: Comparison, *sources: str | None) -> None:
    if set(sources) == {"npm", "pypi"}:
        comparison.notes.append("A wheel leaves out some of the packages that npm installs.")


def _contract_changes(
    old: CellReport, new: CellReport, wanted: Callable[[str], bool]
) -> Iterator[ContractChange]:
    before = {result.id: result for result in old.results}
    after = {result.id: result for result in new.results}
    snapshot_ids = {area.snapshot_id for area in AREAS}
    for id_ in {**after, **before}:
        if id_ in snapshot_ids or not wanted(id_):
            continue  # the traces are compared with each other instead
        was, now = (side[id_].verdict if id_ in side else "absent" for side in (before, after))
        result = after.get(id_) or before[id_]
        detail = (result.deviation or result.message) if id_ in after else ""
        if now == "fail" and was != "fail":
            yield ContractChange(id_, "newly-fails", result.promise, detail)
        elif now == "inconclusive" or (was == "inconclusive" and now != "pass"):
            yield ContractChange(id_, "unjudged", result.promise, detail)
        elif was in ("pass", "fail", "warn") and now in ("absent", "not-applicable"):
            yield ContractChange(id_, "vanished", result.promise, detail)
        elif now == "pass" and was != "pass":
            yield ContractChange(id_, "newly-passes", result.promise, "")


def _sequence_changes(before: Mapping[str, Trace], after: Mapping[str, Trace]) -> list[str]:
    """Of all areas at once, since a change to every turn would repeat in each."""
    shared = {
        scenario.name: area.snapshot_kinds
        for area in AREAS
        for scenario in area.scenarios.values()
        if scenario.repeatable
        and not any(unusable(scenario, side.get(scenario.name)) for side in (before, after))
    }
    old, new = (
        "".join(normalise([side[name]], kinds) for name, kinds in shared.items())
        for side in (before, after)
    )
    return snapshots.difference(old, new)
