"""Prints the outcome of a check."""

import os
import shutil
import sys
from pathlib import Path

import msgspec

from dsh_conformance.report import store, terminal
from dsh_conformance.report.annotations import annotations
from dsh_conformance.report.model import Details, Report


def tell_of_a_check(report: Report, details: Details, out: Path, *, as_json: bool) -> None:
    if not as_json:
        if os.environ.get("GITHUB_ACTIONS") == "true":
            print(*annotations(report), sep="\n")
        terminal.show(report, out, details)
    elif report.plugins:
        with (out / store.REPORT).open("rb") as whole:
            shutil.copyfileobj(whole, sys.stdout.buffer)
    else:
        printed = msgspec.to_builtins(report)
        for index, cell in enumerate(printed["cells"]):
            for result in cell["results"]:
                if own := details.get((index, result["id"])):
                    result["details"] = own
        sys.stdout.buffer.write(store.pretty(printed))
    sys.stdout.flush()
