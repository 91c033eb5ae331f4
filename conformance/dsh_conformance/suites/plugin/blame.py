"""Reasons to doubt that a finding is the plugin's fault."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from dsh_conformance.engine.rule import DOUBT, FAIL, Finding
from dsh_conformance.suites import history
from dsh_conformance.suites.plugin.evidence import PluginEvidence
from dsh_conformance.suites.plugin.refusals import excuse_for
from dsh_conformance.suites.plugin.stalls import stalls_in
from dsh_conformance.suites.plugin.symptoms import members_gone_in


def reviewed(findings: Iterable[Finding], seen: PluginEvidence, trace: str) -> Iterator[Finding]:
    """Harm that something else may have caused becomes a doubt, and such a suspicion is dropped."""
    for finding in findings:
        placed = replace(finding, trace=finding.trace or trace, roots=_roots(finding, seen))
        if (other_cause := _other_cause(placed, seen)) is None:
            yield placed
        elif finding.severity is FAIL:
            yield replace(
                placed, severity=DOUBT, cause=f"{other_cause}: {finding.cause}", remedy=None
            )


def _roots(finding: Finding, seen: PluginEvidence) -> set[str]:
    """The errors that it quotes, without their classes, and the lost members that they name."""
    errors = (
        record["error"].rpartition("Error: ")[2] for record in finding.records if record["error"]
    )
    quoted = {error for error in errors if error and error in finding.cause}
    named = (member for error in quoted for member in members_gone_in(seen, error))
    # "Cannot read properties of undefined" does not name the member, but comes from its line.
    places = {record["at"] for record in finding.records if record["error"] and record["at"]}
    reads = (read["member"] for read in seen.tour.all("watch/missing") if read["at"] in places)
    return {*finding.roots, *quoted, *named, *(m for m in reads if history.removed_in(m, seen.dsh))}


def _other_cause(finding: Finding, seen: PluginEvidence) -> str | None:
    trace = seen.trace(str(finding.trace))
    if stalls_in(trace) and not trace.first("scenario/repeated"):
        return "the host stalled, but not alike on two tries, so the machine may have caused this"
    for thrown in trace.all("watch/companion-threw"):
        if thrown["error"].partition(": ")[2] in finding.cause:
            return f"this began in the companion {thrown['plugin']}"
    if refused := excuse_for(finding, seen):
        return f"the confinement refused {refused}, and then"
    return None
