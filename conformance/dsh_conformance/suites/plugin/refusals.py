"""Tells whether a finding may come of something that the confinement refused."""

import re

from dsh_conformance.engine.rule import (
    Finding,
)
from dsh_conformance.protocol.trace import Record, Trace
from dsh_conformance.suites.plugin.evidence import PluginEvidence
from dsh_conformance.suites.plugin.symptoms import (
    BUG,
    DENIED,
    INCOMPLETE_PACKAGE,
    UNREACHED,
    is_bug_whatever_the_input,
)

_FILE_ERROR = re.compile(r"\bE(?:NOENT|EXIST|ISDIR|NOTDIR|NOTEMPTY)\b")


def excuse_for(finding: Finding, seen: PluginEvidence) -> str | None:
    """What was refused, if the finding may follow from that."""
    cause, trace = finding.cause, seen.trace(str(finding.trace))
    if is_bug_whatever_the_input(seen, cause) or INCOMPLETE_PACKAGE.search(cause):
        return None
    refusals = seen.refusals_in(trace)
    for refusal in reversed(refusals):
        is_named = refusal["address"] in cause or UNREACHED.search(cause)
        if is_named or any(_follows(record, refusal, trace) for record in finding.records):
            hint = "" if refusal["via"] in ("a write", "a signal") else " (--allow-host permits it)"
            return f"{refusal['via']} to {refusal['address']}{hint}"
    # A refused read is not recorded; only its error shows.
    return "the use of a file" if DENIED.search(cause) and seen.is_confined else None


def _follows(record: Record, refusal: Record, trace: Trace) -> bool:
    if record not in trace.records or record.position < refusal.position:
        return False
    if record.kind == "story/expected":
        return True
    is_same_step = not trace.after(refusal).before(record).first("tour/begin")
    if _stopped_the_host(record):
        return is_same_step
    if not (record["error"] and record["at"]) or _is_the_hosts(record["error"], trace):
        return False
    if _FILE_ERROR.search(record["error"]):
        return bool(refusal["via"] == "a write")
    # A plugin may put a refusal in its own words at any time, but trips over one only at once.
    return is_same_step or not BUG.search(record["error"])


def _stopped_the_host(record: Record) -> bool:
    if record.kind == "scenario/failed":
        return bool(record["deadline"] or record["neverStarted"])
    return record.kind == "watch/ends-process"


def _is_the_hosts(error: str, trace: Trace) -> bool:
    return trace.first("watch/host-threw", error=error) is not None
