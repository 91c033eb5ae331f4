"""Compares two cells."""

from collections.abc import Callable, Iterator, Mapping

from dsh_conformance.engine.area import unusable
from dsh_conformance.protocol.normalise import normalise
from dsh_conformance.protocol.trace import Trace
from dsh_conformance.report.model import CellReport, Comparison, ContractChange, SurfaceChange
from dsh_conformance.report.summary import FACETS
from dsh_conformance.report.traced import TracedReport
from dsh_conformance.suites.host import surface
from dsh_conformance.suites.run import snapshots
from dsh_conformance.suites.run.catalog import AREAS

Side = tuple[TracedReport, CellReport]


def compare(old: Side, new: Side, wanted: Callable[[str], bool] = lambda _: True) -> Comparison:
    """``wanted`` picks the ids that the newer side was asked to judge."""
    (old_report, old_cell), (new_report, new_cell) = old, new
    before, after = old_report.traces_of(old_cell), new_report.traces_of(new_cell)
    comparison = Comparison(old_cell.title, new_cell.title)
    comparison.contracts = list(_contract_changes(old_cell, new_cell, wanted))
    comparison.sequences = _sequence_changes(before, after)
    surfaces = surface.read(before), surface.read(after)
    if surfaces[0] and surfaces[1]:
        comparison.surface = list(_surface_changes(surfaces[0], surfaces[1]))
        if {old_cell.dsh_source, new_cell.dsh_source} == {"npm", "pypi"}:
            comparison.notes.append("A wheel leaves out some of the packages that npm installs.")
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


def _surface_changes(before: surface.Surface, after: surface.Surface) -> Iterator[SurfaceChange]:
    """An owner that came or went shows in its own facet, not once more for each of its members."""
    for facet in FACETS:
        old, new = before.get(facet, {}), after.get(facet, {})
        is_fixed = facet in ("class-members", "chunk-fields", "session-events")
        for owner in sorted(old.keys() | new.keys() if is_fixed else old.keys() & new.keys()):
            was, now = old.get(owner, set()), new.get(owner, set())
            if was != now:
                yield SurfaceChange(facet, owner, sorted(was - now), sorted(now - was))
