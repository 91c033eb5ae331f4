"""What the traces of a cell say about whether its host ran at all."""

from collections.abc import Mapping

from dsh_conformance.trace import Trace


def host_started(traces: Mapping[str, Trace]) -> bool:
    return any(trace.first("host/ready") for trace in list(traces.values()))


def why_never_started(traces: Mapping[str, Trace]) -> str | None:
    """The cause, if the host was launched and not once got as far as running the probe."""
    failures = (t.first("scenario/failed", neverStarted=True) for t in list(traces.values()))
    failure = next(filter(None, failures), None)
    return str(failure["error"]) if failure and not host_started(traces) else None
