"""Where snapshots lie, and how a run differs from one."""

from difflib import unified_diff
from pathlib import Path

DIRECTORY = Path(__file__).with_name("snapshots")


def path_of(version: str, area: str) -> Path:
    return DIRECTORY / version / f"{area}.txt"


def stored(version: str, area: str) -> str | None:
    path = path_of(version, area)
    return path.read_text(encoding="utf-8") if path.is_file() else None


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
