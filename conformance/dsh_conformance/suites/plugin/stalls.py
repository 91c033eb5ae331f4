"""What a pause of the machine, or a kill from outside, could cause as well as a plugin could."""

from collections.abc import Mapping

from dsh_conformance.protocol.trace import Record, Trace
from dsh_conformance.suites.plugin.names import CANARY, Step

Stalls = frozenset[tuple[str, str]]
"""Each as the step in which it came, and what it was."""


def stalls_in(trace: Trace) -> Stalls:
    found = set()
    step = ""
    for record in trace.records:
        if record.kind == "tour/begin":
            step = record["step"]
        elif what := _stall(record, step, trace):
            found.add((step, what))
    return frozenset(found)


def stalls_by_trace(traces: Mapping[str, Trace]) -> dict[str, Stalls]:
    """The canary ends its host on purpose."""
    each = {name: stalls_in(trace) for name, trace in traces.items() if not name.endswith(CANARY)}
    return {name: stalls for name, stalls in each.items() if stalls}


def _stall(record: Record, step: str, trace: Trace) -> str | None:
    if record.kind == "tour/tool-waited" or (
        record.kind == "process/lingering" and not record["at"]
    ):
        return record.kind
    if record.kind == "scenario/failed":
        if record["deadline"]:
            return "a deadline"
        was_disposed = (
            trace.before(record).all("probe/")[-1:] != trace.before(record).all("probe/loaded")[-1:]
        )
        has_ended = record["hostGone"] or record["neverStarted"] or was_disposed
        return "an end" if has_ended and not _explains_its_end(trace) else None
    if record.kind == "process/exit" and record["orphans"]:
        return "children left running"
    if record.kind == "process/exit" and step == Step.EXIT and not _explains_its_end(trace):
        if trace.first("process/lingering"):
            return None
        is_clean = record["code"] == 0 and trace.before(record).first("process/drained")
        return None if is_clean else "an unclean exit"
    return None


def _explains_its_end(trace: Trace) -> bool:
    """Whether something inside the host is seen to have ended it."""
    return bool(
        trace.first("watch/unhandled")
        or trace.first("watch/ends-process")
        or trace.first("host/said")
        or trace.first("watch/fiber", row="modules", state="failed")
        or trace.first("watch/fiber", own=True, child=False)
    )
