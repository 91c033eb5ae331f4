"""Boots each known host, and writes which of them have which names for `check` and `run`."""

import json

import msgspec

from dsh_conformance.engine.job import CellWork, PlannedCell
from dsh_conformance.engine.play import play_scenarios
from dsh_conformance.suites import history
from dsh_conformance.suites.host import surface
from dsh_conformance.toolchain.settings import Settings
from dsh_conformance.versions import known, order


def _surface_of(version: str) -> surface.Surface:
    work = CellWork(PlannedCell(0, version, known().tool_node).install())
    play_scenarios(work, surface.SCENARIOS, {}, Settings())
    found = surface.read(work.traces)
    if found is None or "web/services" not in found:
        raise SystemExit(f"the surface of DSH {version} could not be read")
    return found


def read_history() -> list[history.Names]:
    hosts: dict[tuple[str, str, str], list[str]] = {}
    for version in sorted(known().dsh, key=order):
        for facet, owners in _surface_of(version).items():
            for owner, names in owners.items():
                for name in names:
                    hosts.setdefault((facet, owner, name), []).append(version)
    groups: dict[tuple[str, str, tuple[str, ...]], list[str]] = {}
    for (facet, owner, name), versions in sorted(hosts.items()):
        groups.setdefault((facet, owner, tuple(versions)), []).append(name)
    return [
        history.Names(facet, owner, list(versions), names)
        for (facet, owner, versions), names in sorted(groups.items())
    ]


if __name__ == "__main__":
    lines = (json.dumps(msgspec.to_builtins(group)) for group in read_history())
    history.FILE.write_text("[\n" + ",\n".join(lines) + "\n]\n", encoding="utf-8")
