"""Judges traces in memory, as the commands do."""

from dsh_conformance.engine.judge import judge_together, result_of, with_results
from dsh_conformance.report.model import CellReport, Report
from dsh_conformance.suites.run.evidence import RunEvidence
from support.command import NEWEST


def evidence(traces, dsh=NEWEST, node="22.22.2", only=(), suite=RunEvidence):
    cell = CellReport(dsh, node, "error", "", [], only=list(only))
    return suite(Report(1, True, "0", False, [cell]), cell, traces)


def verdict_of(rule, traces, dsh=NEWEST):
    """With no deviation applied."""
    return result_of(rule, evidence(traces, dsh))


def judged_cell(traces, **options):
    seen = evidence(traces, **options)
    return with_results(seen, judge_together([seen])[0])
