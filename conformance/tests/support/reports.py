import json
import shutil
from contextlib import contextmanager

from support.command import REPOSITORY

EVIDENCE = REPOSITORY / "reports/matrix"


@contextmanager
def edit_report(directory):
    path = directory / "report.json"
    report = json.loads(path.read_text())
    yield report
    path.write_text(json.dumps(report))


def stored_cells(parent, dsh, source=EVIDENCE):
    """A copy of a report with only its cell of this DSH on Node 22.22."""
    directory = shutil.copytree(source, parent / f"report-of-{dsh}")
    with edit_report(directory) as report:
        report["cells"] = [c for c in report["cells"] if (c["dsh"], c["node"]) == (dsh, "22.22.2")]
    return directory
