"""Fills in what reports of earlier releases did not state."""

import hashlib

from dsh_conformance.report.model import Report

_RULES_OF_0_1 = 185


def migrate(report: Report) -> None:
    if report.date is None:
        _from_0_1(report)
    for cell in report.cells if report.kind == "check" else ():
        cell.subject = cell.subject or report.subject
        cell.spec = cell.spec or cell.subject


def _from_0_1(report: Report) -> None:
    """That release left to be inferred what later ones state. Its date and platform stay unknown."""
    report.rules_in_suite = _RULES_OF_0_1 if report.kind == "run" else 0
    for cell, result in report.results():
        result.drift = result.verdict == "warn" and result.id.endswith(".snapshot")
        if report.kind == "check":
            # The cells that were checked together have the same command.
            cell.group = cell.group or hashlib.sha256(cell.command.encode()).hexdigest()[:8]
            result.about = "plugin"
        elif result.area == "memory" and report.subject and not result.id.endswith(".snapshot"):
            result.about = "plugin"
        elif result.area in ("memory", "observer"):
            result.about = "reference-plugin"
