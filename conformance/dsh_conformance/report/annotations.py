"""Findings as GitHub's workflow commands, which it shows at the file and line.

The Action runs this as a program, on the folder of a report.
"""

import os
import re
import sys
from collections.abc import Iterator
from pathlib import Path

from dsh_conformance.redaction import printable
from dsh_conformance.report import store
from dsh_conformance.report.model import CellReport, Report
from dsh_conformance.report.summary import advice, grouped, titles

_LEVELS = {"broken": "error", "warning": "warning"}


def annotations(report: Report) -> Iterator[str]:
    for kind, level in _LEVELS.items() if report.kind == "check" and not report.plugins else ():
        for result, cells in grouped(report, kind):
            properties = {"title": result.id, **_place(result.location, cells[0])}
            listed = ",".join(
                f"{key}={_escaped(value, '%:,')}" for key, value in properties.items()
            )
            lines = [f"In {titles(report, cells)}: {result.message}"]
            lines += [f"{label}: {text}" for label, text in advice(result)]
            yield f"::{level} {listed}::{'%0A'.join(_escaped(line, '%') for line in lines)}"


def _place(location: str | None, cell: CellReport) -> dict[str, str]:
    """GitHub wants the path from the root of the repository."""
    file, _, line = (location or "").partition(":")
    path = Path(os.path.expanduser(cell.spec or ""), file)  # noqa: PTH111
    root = Path(os.environ.get("GITHUB_WORKSPACE") or Path.cwd())
    if not (file and path.is_relative_to(root)):
        return {}
    return {"file": path.relative_to(root).as_posix(), **({"line": line} if line.isdigit() else {})}


def _escaped(text: str, special: str) -> str:
    return re.sub(f"[{special}]", lambda found: f"%{ord(found[0]):02X}", printable(text))


if __name__ == "__main__":
    print(*annotations(store.read_report(Path(sys.argv[1], store.REPORT))), sep="\n")
