"""The rule that a host's traces are as they were stored, and how they differ if not."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from difflib import unified_diff
from functools import partial
from pathlib import Path

from dsh_conformance.engine.area import Area, unusable
from dsh_conformance.engine.evidence import Evidence
from dsh_conformance.engine.rule import FAIL, WARN, Finding, Inconclusive, NotApplicable, Rule
from dsh_conformance.protocol.normalise import normalise
from dsh_conformance.report.model import Result
from dsh_conformance.system.folders import publish
from dsh_conformance.versions import node_is_supported

DIRECTORY = Path(__file__).with_name("snapshots")


def path_of(version: str, area: str) -> Path:
    return DIRECTORY / version / f"{area}.txt"


def stored(version: str, area: str) -> str | None:
    path = path_of(version, area)
    return path.read_text(encoding="utf-8") if path.is_file() else None


def snapshot_rules(area: Area) -> Iterator[Rule[Evidence]]:
    if not area.snapshot_kinds:
        return
    promise = f"The normalised traces of `{area.name}` are those stored for this DSH version."
    find = partial(_differences, area)
    yield Rule(area.snapshot_id, promise, area.about, tuple(area.scenarios), find, is_snapshot=True)


def update(evidence: Evidence, areas: Sequence[Area], results: Sequence[Result]) -> None:
    """Stores the traces of a known version, but only of areas whose contracts are all as expected."""
    expected = {result.id for result in results if result.expected}
    for area in (area for area in areas if area.snapshot_kinds):
        if evidence.is_known and all(rule.id in expected for rule in area.rules):
            with suppress(Inconclusive, NotApplicable):
                publish(path_of(evidence.dsh, area.name), _normalised(area, evidence).encode())


def _differences(area: Area, evidence: Evidence) -> Iterator[Finding]:
    actual, reference = _normalised(area, evidence), str(evidence.reference())
    usual = stored(reference, area.name)
    if usual is None:
        raise Inconclusive(f"no snapshot of DSH {reference} is stored")
    if actual != usual:
        # A local build may gain a field or be refactored while it keeps its version number.
        is_local = evidence.cell.dsh_source not in (None, "pypi", "npm")
        severity = FAIL if evidence.is_known and not is_local else WARN
        yield Finding(severity, f"differs from DSH {reference}", diff=difference(usual, actual))


def _normalised(area: Area, evidence: Evidence) -> str:
    if evidence.report.live:
        raise NotApplicable("needs the scripted model")
    if evidence.report.subject and area.takes_subject:
        raise NotApplicable("the snapshot is of the reference plugin")
    if not node_is_supported(evidence.cell.node):
        raise NotApplicable("snapshots are of the Nodes that DSH supports")
    scenarios = [scenario for scenario in area.scenarios.values() if scenario.repeatable]
    for scenario in scenarios:
        if reason := unusable(scenario, evidence.ended(scenario.name)):
            raise Inconclusive(f"{scenario.name}: {reason}")
    traces = [evidence.trace(scenario.name) for scenario in scenarios]
    if any(trace.first("scenario/degraded") for trace in traces):
        raise NotApplicable("this host could not play all of the area")
    return normalise(traces, area.snapshot_kinds)


def _by_scenario(snapshot: str) -> dict[str, list[str]]:
    sections: dict[str, list[str]] = {}
    lines: list[str] = []
    for line in snapshot.splitlines():
        if line.startswith(" "):
            lines.append(line.strip())
        else:
            lines = sections.setdefault(line, [])
    return sections


def difference(old: str, new: str) -> list[str]:
    """A short sequence diff. A change that several scenarios share is shown once."""
    before, after = _by_scenario(old), _by_scenario(new)
    changes: dict[str, list[str]] = {}
    for scenario in {**before, **after}:
        lines = unified_diff(before.get(scenario, []), after.get(scenario, []), n=0, lineterm="")
        changed = (f"{line[0]} {line[1:]}" for line in list(lines)[2:] if not line.startswith("@@"))
        for line in dict.fromkeys(changed):
            changes.setdefault(line, []).append(scenario)
    groups: dict[tuple[str, ...], list[str]] = {}
    for line, scenarios in changes.items():
        groups.setdefault(tuple(scenarios), []).append(line)
    return [line for scenarios, lines in groups.items() for line in (_heading(scenarios), *lines)]


def _heading(scenarios: tuple[str, ...]) -> str:
    others = f" and {len(scenarios) - 1} more" if len(scenarios) > 1 else ""
    return f"in {scenarios[0]}{others}:"
