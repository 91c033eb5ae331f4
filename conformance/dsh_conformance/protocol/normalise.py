"""Reduces traces to what is the same in every run: no ids, times, paths or wording."""

from collections.abc import Iterable
from itertools import groupby, takewhile

from dsh_conformance.protocol.trace import Record, Trace, spell

_VOLATILE_FIELDS = {"seq", "inSnapshot", "callId", "error", "address", "visible", "codePoints"}
# The harness's own doing, and so not part of what a host is.
_HARNESS_KINDS = ("scenario/", "gate/", "guard/", "host/ready", "probe/loaded")


def _sequence_of(record: Record) -> str:
    """The session, call or plugin that a record belongs to. Only within one is the order fixed."""
    if record["call"] is not None:
        return f"call {record['call']}"
    if record["session"] is not None:
        return f"session {record['session']}"
    if record["plugin"] is not None:
        return f"plugin {record['plugin']}"
    return record.kind.partition("/")[0]


def _line(record: Record) -> str:
    hidden = _VOLATILE_FIELDS | {"call", "session", "plugin"}
    return spell(record.kind, {k: v for k, v in sorted(record.fields.items()) if k not in hidden})


def normalise(traces: Iterable[Trace], kinds: tuple[str, ...] = ("",)) -> str:
    lines = []
    for trace in traces:
        lines.append(trace.scenario)
        # Contracts hold the further forms of a trigger to the same promises as the usual one.
        usual = takewhile(lambda record: record.kind != "form/begin", trace.records)
        records = [r for r in usual if r.kind.startswith(kinds)]
        records = [record for record in records if not record.kind.startswith(_HARNESS_KINDS)]
        for sequence, members in groupby(sorted(records, key=_sequence_of), key=_sequence_of):
            lines.append(f"  {sequence}")
            lines += [f"    {line}" for line, _ in groupby(map(_line, members))]
    return "".join(f"{line}\n" for line in lines)
