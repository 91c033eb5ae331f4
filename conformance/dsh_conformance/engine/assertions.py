"""The words in which contracts are written."""

from collections.abc import Sequence
from itertools import pairwise

from dsh_conformance.engine.rule import Inconclusive
from dsh_conformance.protocol.kinds import Kind
from dsh_conformance.protocol.trace import Record, Trace, spell


class Violated(Exception):
    """The promise is broken, and these records show it."""

    def __init__(self, message: str, records: Sequence[Record] = ()) -> None:
        super().__init__(message)
        self.records = records


def given(trace: Trace, kind: Kind, **fields: object) -> Record:
    """The trigger or the control: without it nothing can be said."""
    return given_all(trace, kind, **fields)[0]


def given_all(trace: Trace, kind: Kind, **fields: object) -> list[Record]:
    if found := trace.all(kind, **fields):
        return found
    raise Inconclusive(f"the trace has no {spell(kind, fields)}")


def expect(trace: Trace, kind: Kind, **fields: object) -> Record:
    """What the host promised to do."""
    if found := trace.first(kind, **fields):
        return found
    raise Violated(f"there is no {spell(kind, fields)}", trace.all(kind) or trace.records[-6:])


def forbid(trace: Trace, kind: Kind, why: str, **fields: object) -> None:
    if found := trace.all(kind, **fields):
        raise Violated(why, found)


def require(condition: object, otherwise: str, *records: Record) -> None:
    if not condition:
        raise Violated(otherwise, records)


def has(record: Record, **fields: object) -> None:
    for name, value in fields.items():
        found = "absent" if record[name] is None else repr(record[name])
        wanted = "absent" if value is None else repr(value)
        require(record[name] == value, f"{name} is {found}, not {wanted}", record)


def in_order(*records: Record) -> None:
    for earlier, later in pairwise(records):
        problem = f"{later.kind} came before {earlier.kind}"
        require(earlier.position < later.position, problem, later, earlier)
