"""The harness's end of the trace file, which it shares with the probes."""

import json
import time
from pathlib import Path
from typing import Any

import msgspec

from dsh_conformance.protocol.kinds import Kind
from dsh_conformance.protocol.records import require_declared
from dsh_conformance.protocol.trace import Record, Trace
from dsh_conformance.redaction import Redactor

MAX_RAW_BYTES = 64 * 2**20


class Recorder:
    """Both sides append to one file, so its order is the order in which things happened."""

    def __init__(self, path: Path, redactor: Redactor) -> None:
        self._path = path
        self.redactor = redactor

    def note(self, kind: Kind, /, **fields: object) -> None:
        require_declared(kind, *fields)
        present = {name: value for name, value in fields.items() if value is not None}
        line = json.dumps(
            {**present, "kind": kind, "ms": int(time.time() * 1000)}, ensure_ascii=False
        )
        with self._path.open("ab", buffering=0) as file:
            # A file name that is not UTF-8 holds lone surrogates, which the decoder would refuse.
            file.write(f"{line}\n".encode(errors="replace"))

    def offset(self) -> int:
        return self._path.stat().st_size

    def trace(self, scenario: str, *spans: tuple[int, int]) -> Trace:
        """The records between each pair of offsets, or all of them, redacted."""
        raw = [line for span in spans or [(0, self.offset())] for line in self._lines(*span)]
        began = raw[0].get("ms", 0) if raw else 0
        records = []
        for position, fields in enumerate(map(self.redactor.fields, raw)):
            ms, kind = fields.pop("ms", began) - began, fields.pop("kind")
            records.append(Record(position, ms, kind, fields))
        return Trace(scenario, tuple(records))

    def since(self, offset: int, scenario: str = "") -> Trace:
        return self.trace(scenario, (offset, self.offset()))

    def _lines(self, start: int, end: int) -> list[dict[str, Any]]:
        if end - start > MAX_RAW_BYTES:
            return [_failure(f"the trace is larger than {MAX_RAW_BYTES // 2**20} MiB")]
        with self._path.open("rb") as file:
            file.seek(start)
            data = file.read(end - start)
        try:
            return _DECODER.decode_lines(data)
        except (msgspec.DecodeError, RecursionError) as error:
            return [_failure(f"the trace is damaged: {error}")]


_DECODER = msgspec.json.Decoder(dict[str, Any])


def _failure(error: str) -> dict[str, Any]:
    return {"kind": "scenario/failed", "error": error, "pastLimit": True}
