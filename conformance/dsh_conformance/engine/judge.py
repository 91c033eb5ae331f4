"""From traces to results. It is pure, needs no host, and serves every command."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import msgspec

from dsh_conformance.engine.evidence import Evidence
from dsh_conformance.engine.expectations import Expected
from dsh_conformance.engine.rule import (
    DOUBT,
    FAIL,
    WARN,
    Finding,
    Inconclusive,
    NotApplicable,
    Rule,
)
from dsh_conformance.errors import unexpected
from dsh_conformance.protocol.trace import refusals
from dsh_conformance.redaction import Redactor
from dsh_conformance.report.model import CellReport, Result, Status, Verdict
from dsh_conformance.report.traced import TracedReport
from dsh_conformance.versions import node_is_supported, order

MAX_OFFENDING = 12
MAX_CAUSES = 6
_VERDICTS: Mapping[object, Verdict] = {FAIL: "fail", DOUBT: "inconclusive", WARN: "warn"}


@dataclass(frozen=True)
class _Applied:
    """What one rule came to, before any expectation is taken into account."""

    rule: Rule[Any]
    findings: list[Finding] = field(default_factory=list)
    """The most serious first."""
    verdict: Verdict = "pass"
    """It holds where there are no findings."""
    message: str = ""


def judge(traced: TracedReport, suite: type[Evidence]) -> list[CellReport]:
    """The report's cells, each with the results and the status that its traces give."""
    judged: dict[int, CellReport] = {}
    for together in evidence_of(traced, suite):
        for evidence, results in zip(together, judge_together(together), strict=True):
            judged[id(evidence.cell)] = with_results(evidence, results)
    return [judged.get(id(cell), cell) for cell in traced.report.cells]


def evidence_of(traced: TracedReport, suite: type[Evidence]) -> list[list[Evidence]]:
    """That of each cell with traces, in the groups that are judged together, oldest host first."""
    groups: dict[object, list[Evidence]] = {}
    for cell in sorted(
        traced.report.cells, key=lambda cell: order(cell.dsh) if cell.traces else order("0")
    ):
        if cell.traces:
            group = groups.setdefault((cell.group, cell.platform) if cell.group else id(cell), [])
            evidence = suite(traced.report, cell, traced.traces_of(cell), tuple(group))
            for older in group:
                older.newer.append(evidence)
            group.append(evidence)
    return list(groups.values())


def judge_together(group: Sequence[Evidence]) -> list[list[Result]]:
    applied = [_told_once([_apply(rule, each) for rule in each.rules()]) for each in group]
    expectations = [evidence.expectations() for evidence in group]
    met = [
        entry
        for of_cell, expected in zip(applied, expectations, strict=True)
        for each in of_cell
        for entry in expected
        if entry.id == each.rule.id and any(entry.containing in f.cause for f in each.findings)
    ]
    judged = []
    for evidence, of_cell, expected in zip(group, applied, expectations, strict=True):
        results = [_result(each, expected) for each in of_cell]
        for result in results:
            if evidence.report.strict and result.verdict == "warn" and not result.deviation:
                result.expected = False
            stale = [entry for entry in expected if entry.id == result.id and entry not in met]
            if stale and result.verdict == "pass":
                evidence.mark_stale(result, stale[0])
        judged.append(results)
    if any(evidence.cell.group for evidence in group):
        _date_findings(group, judged)
    return judged


def result_of(rule: Rule[Any], evidence: Evidence) -> Result:
    """What one rule says, with no expectation applied."""
    return _result(_apply(rule, evidence), ())


def _apply(rule: Rule[Any], evidence: Evidence) -> _Applied:
    try:
        for need in rule.needs:
            need(evidence)
        findings = sorted(rule.find(evidence), key=lambda finding: -finding.severity)
        for need in () if findings else rule.needs_to_pass:
            need(evidence)
    except NotApplicable as absence:
        return _Applied(rule, verdict="not-applicable", message=str(absence))
    except Inconclusive as doubt:
        return _Applied(rule, verdict="inconclusive", message=str(doubt))
    except Exception as error:  # a rule's own fault costs only its own verdict
        return _Applied(rule, verdict="inconclusive", message=Redactor().text(unexpected(error)))
    return _Applied(rule, findings)


def _told_once(applied: list[_Applied]) -> list[_Applied]:
    """Of the findings with one root, the most serious stays, under the first rule that has it."""
    ranked = [(finding, each.rule.id) for each in applied for finding in each.findings]
    ranked.sort(key=lambda pair: (-pair[0].severity, not pair[0].tells_more))
    tellers: dict[str, str] = {}
    for finding, rule_id in ranked:
        teller = next((tellers[root] for root in sorted(finding.roots) if root in tellers), rule_id)
        tellers = dict.fromkeys(finding.roots, teller) | tellers

    def without_echoes(each: _Applied) -> _Applied:
        told_by = [{tellers[root] for root in f.roots} or {each.rule.id} for f in each.findings]
        own = [f for f, ids in zip(each.findings, told_by, strict=True) if each.rule.id in ids]
        if own or not each.findings:
            return replace(each, findings=own)
        echo = f"{min(told_by[0])} names the cause of this: {each.findings[0].cause}"
        return _Applied(each.rule, verdict="not-applicable", message=echo)

    return list(map(without_echoes, applied))


def _result(applied: _Applied, expectations: Sequence[Expected]) -> Result:
    rule = applied.rule
    first_trace = rule.traces[0] if rule.traces and not rule.is_snapshot else None
    if not applied.findings:
        result = Result.of(rule.id, rule.promise, applied.verdict, applied.message, first_trace)
        result.about = rule.about
        return result

    def reason_for(finding: Finding) -> str | None:
        fitting = (e for e in expectations if e.id == rule.id and e.containing in finding.cause)
        return next((entry.reason for entry in fitting), None)

    unexpected_findings = [finding for finding in applied.findings if not reason_for(finding)]
    shown = unexpected_findings or applied.findings
    worst = shown[0]
    causes = list(dict.fromkeys(finding.cause for finding in shown))
    if len(causes) > MAX_CAUSES:
        causes[MAX_CAUSES:] = [f"{len(causes) - MAX_CAUSES} more"]
    verdict = _VERDICTS[worst.severity]
    if not unexpected_findings and worst.severity is DOUBT:
        verdict = "warn"
    result = Result.of(
        rule.id, rule.promise, verdict, "; ".join(causes), worst.trace or first_trace
    )
    result.about, result.since, result.remedy = rule.about, worst.since, worst.remedy
    result.offending, result.diff = list(worst.records[:MAX_OFFENDING]), list(worst.diff)
    result.location = next((record["at"] for record in worst.records if record["at"]), worst.place)
    result.lacks = sorted({name for f in shown if f.severity is worst.severity for name in f.lacks})
    result.drift = rule.is_snapshot and verdict == "warn"
    if not unexpected_findings:
        result.expected, result.deviation = True, reason_for(worst)
    return result


def _date_findings(group: Sequence[Evidence], judged: list[list[Result]]) -> None:
    """Gives each finding the oldest host of the group since which it has been there."""
    first_affected: dict[str, str] = {}
    for evidence, results in zip(group, judged, strict=True):
        for result in results:
            if result.verdict in ("fail", "warn"):
                result.since = result.since or first_affected.setdefault(result.id, evidence.dsh)
            elif result.verdict == "pass":
                first_affected.pop(result.id, None)


def with_results(evidence: Evidence, results: list[Result]) -> CellReport:
    status, reason = _status(evidence, results)
    refused = {record["address"] for each in evidence.traces.values() for record in refusals(each)}
    return msgspec.structs.replace(
        evidence.cell,
        results=results,
        status=status,
        reason=reason,
        refused=sorted(refused),
        reference=evidence.reference(),
        reach=evidence.reach(),
    )


def _status(evidence: Evidence, results: list[Result]) -> tuple[Status, str]:
    if surprise := evidence.surprise():
        return "fail", surprise
    if broken := [result.id for result in results if result.is_broken]:
        return evidence.milder_status(results) or ("fail", f"not as expected: {_some(broken)}")
    if trouble := evidence.job_trouble():
        return "error", trouble
    if reason := evidence.why_unjudged():
        return "error" if node_is_supported(evidence.cell.node) else "unsupported", reason
    if doubted := [result for result in results if not result.expected]:
        return "error", f"could not judge {_some([r.id for r in doubted])}: {doubted[0].message}"
    return "pass", ""


def _some(ids: list[str]) -> str:
    return ", ".join(ids[:3]) + (f" and {len(ids) - 3} more" if len(ids) > 3 else "")
