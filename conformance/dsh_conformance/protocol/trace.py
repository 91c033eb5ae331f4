"""Traces: the redacted records of one scenario, and their file format."""

from collections.abc import Iterable, Iterator
from typing import Any

import msgspec
import zstandard

from dsh_conformance.errors import UsageError
from dsh_conformance.protocol.kinds import Kind
from dsh_conformance.protocol.records import fields_of, is_prefix, require_declared

FORMAT = 1
MAX_DECODED_BYTES = 256 * 2**20


class Record(msgspec.Struct, frozen=True):
    position: int
    ms: int
    """Since the scenario began. Rules judge order; only a declared least wait is judged by time."""
    kind: str
    fields: dict[str, Any]

    def __getitem__(self, name: str) -> Any:
        """None if the record has no value for it. A field that its kind cannot have is an error."""
        if name not in self.fields and fields_of(self.kind):
            require_declared(self.kind, name)
        return self.fields.get(name)

    def matches(self, kind: str, **fields: object) -> bool:
        """A kind that ends in ``:`` or ``/`` is a prefix; a field of None must be absent."""
        same_kind = self.kind.startswith(kind) if is_prefix(kind) else self.kind == kind
        return same_kind and all(self.fields.get(name) == value for name, value in fields.items())

    def __str__(self) -> str:
        return spell(self.kind, self.fields)


def refusals(trace: "Trace") -> list[Record]:
    """What the confinement refused, but for early tries at a server that then came up."""
    admitted = {record["address"] for record in trace.all("guard/admitted")}
    return [record for record in trace.all("guard/refused") if record["address"] not in admitted]


def spell(kind: str, fields: dict[str, Any]) -> str:
    """A record, or a pattern for one, on one line."""
    values = (v if isinstance(v, str) else msgspec.json.encode(v).decode() for v in fields.values())
    return " ".join(
        [kind, *(f"{name}={value}" for name, value in zip(fields, values, strict=True))]
    )


class Detail(msgspec.Struct, frozen=True):
    """What helps an author to mend a failure. It may quote the conversation, so it is never stored."""

    label: str
    text: str
    place: str | None = None
    """The file and line that it is about; None if it is about the whole scenario."""


class Trace(msgspec.Struct, frozen=True):
    scenario: str
    records: tuple[Record, ...] = ()
    details: tuple[Detail, ...] = ()
    """They are left out when the trace is encoded."""

    def all(self, kind: Kind, **fields: object) -> list[Record]:
        return list(self._matching(kind, fields))

    def first(self, kind: Kind, **fields: object) -> Record | None:
        return next(self._matching(kind, fields), None)

    def _matching(self, kind: str, fields: dict[str, object]) -> Iterator[Record]:
        require_declared(kind, *fields)
        candidates = (record for record in self.records if record.kind.startswith(kind))
        return (record for record in candidates if record.matches(kind, **fields))

    def with_record(self, kind: Kind, **fields: object) -> "Trace":
        """A copy with one more record at its end."""
        require_declared(kind, *fields)
        ms = self.records[-1].ms if self.records else 0
        present = {name: value for name, value in fields.items() if value is not None}
        record = Record(len(self.records), ms, kind, present)
        return Trace(self.scenario, (*self.records, record), self.details)

    def with_details(self, details: Iterable[Detail]) -> "Trace":
        return Trace(self.scenario, self.records, (*self.details, *details))

    def named(self, scenario: str) -> "Trace":
        return Trace(scenario, self.records, self.details)

    @property
    def has_ended(self) -> bool:
        """Whether it says how its scenario ended, and so is not cut off."""
        return self.is_finished or self.first("scenario/failed") is not None

    @property
    def is_finished(self) -> bool:
        """Whether its scenario was played to the end."""
        return self.first("scenario/finished") is not None

    def before(self, record: Record) -> "Trace":
        return Trace(self.scenario, tuple(r for r in self.records if r.position < record.position))

    def after(self, record: Record) -> "Trace":
        return Trace(self.scenario, tuple(r for r in self.records if r.position > record.position))

    def only(self, field: str, value: str) -> "Trace":
        """Without the records that belong to another session or call."""
        return Trace(self.scenario, tuple(r for r in self.records if r[field] in (None, value)))


class _Header(msgspec.Struct):
    format: int
    scenarios: dict[str, int]
    """The number of records of each scenario, in the order in which they follow."""


def encode(traces: Iterable[Trace]) -> bytes:
    """One zstd frame of JSON Lines: a header, then the records of each trace."""
    traces = list(traces)
    header = _Header(FORMAT, {trace.scenario: len(trace.records) for trace in traces})
    lines = [header, *(record for trace in traces for record in trace.records)]
    compressor = zstandard.ZstdCompressor(write_checksum=True)
    return compressor.compress(msgspec.json.Encoder().encode_lines(lines))


def decode(data: bytes) -> dict[str, Trace]:
    try:
        if zstandard.frame_content_size(data) > MAX_DECODED_BYTES:
            raise UsageError(f"the traces are larger than {MAX_DECODED_BYTES // 2**20} MiB")
        text = zstandard.decompress(data, max_output_size=MAX_DECODED_BYTES)
        first_line, _, rest = text.partition(b"\n")
        header = msgspec.json.decode(first_line, type=_Header)
        if header.format != FORMAT:
            raise UsageError(f"trace format {header.format} needs a newer dsh-conformance")
        records = msgspec.json.Decoder(Record).decode_lines(rest)
    except (zstandard.ZstdError, msgspec.DecodeError, RecursionError) as error:
        raise UsageError(f"the traces are damaged: {error}") from error
    if len(records) != sum(header.scenarios.values()):
        raise UsageError("the traces are damaged: records are missing")
    traces, start = {}, 0
    for scenario, count in header.scenarios.items():
        traces[scenario] = Trace(scenario, tuple(records[start : start + count]))
        start += count
    return traces
