"""Boots each known host, and writes which of them have which names for `check` to consult."""

from collections.abc import Iterator

from dsh_conformance.engine.job import CellWork, PlannedCell
from dsh_conformance.engine.play import play_scenarios
from dsh_conformance.report.store import pretty
from dsh_conformance.suites import history
from dsh_conformance.suites.host import surface
from dsh_conformance.toolchain.settings import Settings
from dsh_conformance.versions import known

_ALWAYS_KEPT = ("events", "class-members", "service-members")
_PREFIXES = {
    **dict.fromkeys(_ALWAYS_KEPT, ""),
    "exports": "",
    "packages": "",
    "rows": "row ",
    "tools": "tool ",
}


def _names_of(version: str) -> Iterator[tuple[str, str]]:
    """Each name with its facet."""
    work = CellWork(PlannedCell(0, version, known().tool_node).install())
    play_scenarios(work, [surface.host_surface], {}, Settings())
    if (found := surface.read(work.traces)) is None:
        raise SystemExit(f"the surface of DSH {version} could not be read")
    for facet, prefix in _PREFIXES.items():
        for owner, names in found.get(facet, {}).items():
            yield from ((prefix + f"{owner}.{name}".lstrip("."), facet) for name in names)


def read_history() -> list[history.Names]:
    hosts: dict[str, dict[str, None]] = {}
    always_kept = set()
    for version in known().dsh:
        for name, facet in _names_of(version):
            hosts.setdefault(name, {})[version] = None
            if facet in _ALWAYS_KEPT:
                always_kept.add(name)
    groups: dict[tuple[str, ...], list[str]] = {}
    for name, versions in sorted(hosts.items()):
        if name in always_kept or len(versions) < len(known().dsh):
            groups.setdefault(tuple(versions), []).append(name)
    return [history.Names(list(versions), names) for versions, names in sorted(groups.items())]


if __name__ == "__main__":
    history.FILE.write_bytes(pretty(read_history()))
