"""Streams the header and the events of one file, and finds where the host would stop reading."""

import json
import os
import re
import stat
from collections.abc import Generator, Iterator
from contextlib import closing
from itertools import islice
from pathlib import Path
from typing import Any, BinaryIO, NoReturn

import zstandard

from dsh_conformance.sessionlog import _records
from dsh_conformance.sessionlog._frames import TornFrame, plain_pieces, zstd_pieces
from dsh_conformance.sessionlog._growth import Growth
from dsh_conformance.sessionlog._model import (
    Event,
    InvalidLogError,
    UnjudgedLogError,
    UnreadStoreError,
)
from dsh_conformance.sessionlog._values import fields, need

MAX_LINE_BYTES = 64 * 2**20
MAX_VALUES_IN_A_LINE = 1_000_000
MAX_LINES_AFTER_DAMAGE = 100_000
_SQLITE_MAGIC = b"SQLite format 3\0"
_STRING_OR_SEPARATOR = re.compile(rb'"(?:[^"\\]++|\\.)*+"?|([,\[{])')


def _refuse_constant(name: str) -> NoReturn:
    raise ValueError(name)


# Not msgspec: it refuses the lone surrogates that JavaScript writes for text cut inside an emoji.
_decode = json.JSONDecoder(parse_constant=_refuse_constant).decode


def _require_few_values(line: bytes) -> None:
    """Three bytes of JSON can take 70 of memory. Commas and brackets in text do not count."""
    if sum(map(line.count, (b",", b"[", b"{"))) > MAX_VALUES_IN_A_LINE:
        separators = (found for found in _STRING_OR_SEPARATOR.finditer(line) if found.lastindex)
        if next(islice(separators, MAX_VALUES_IN_A_LINE, None), None):
            raise UnjudgedLogError(f"a line is past the limit of {MAX_VALUES_IN_A_LINE:,} values")


def _parse(line: bytes) -> dict[str, Any]:
    """Empty for a line that is not a JSON object."""
    if len(line) > MAX_VALUES_IN_A_LINE:
        _require_few_values(line)
    try:
        return fields(_decode(line.decode(errors="replace")))
    except ValueError:
        return {}
    except RecursionError:
        raise UnjudgedLogError("a line is nested too deeply to read") from None
    except MemoryError:
        raise UnjudgedLogError("a line needs more memory than there is") from None


class Rows:
    """One pass over a log. Its attributes say what the pass has seen so far."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._lines = self._read()
        self._damage: InvalidLogError | None = None
        self.format: int | None = None
        self.growth = Growth(None)
        self.count = 0
        self.torn: str | None = None

    def close(self) -> None:
        self._lines.close()

    def header(self) -> dict[str, Any]:
        line = next(self._lines, None)
        need(line is not None or self.torn, "empty", "the file is empty")
        need(line is not None, "header", "the file ends before its header does")
        header = _parse(line or b"")
        self.format = _records.format_of(header)
        self.growth = Growth(self.format)
        _records.check_header(header, self.growth)
        return header

    def events(self) -> Iterator[Event]:
        is_format_0 = self.format == 0
        for number, line in enumerate(self._lines, 2):
            row = _parse(line)
            try:
                seq = row.get("seq")
                if type(seq) is not int or seq != self.count:
                    for event in self._unpacked(row):
                        self.count += 1
                        yield event
                    continue
                if "sourceEventSeqs" in row:
                    row["sourceEventSeqs"] = _records.expand_sources(row["sourceEventSeqs"], seq)
                if not is_format_0:
                    _records.check_envelope(row, self.growth)
            except InvalidLogError as damage:
                return self._drop_rest(
                    row, InvalidLogError(damage.rule, f"line {number}: {damage}")
                )
            if is_format_0:  # which never takes a bad envelope for a torn tail
                _records.check_envelope(row, self.growth)
            self.count += 1
            yield row

    def _unpacked(self, row: Event) -> Iterator[Event]:
        """A row without the next seq can only be a run of chunks."""
        need(row, "json", "not a JSON event")
        is_packed = self.format == 0 and str(row.get("type")) in _records.PACKED
        seq = row.get("seq0" if is_packed else "seq")
        found = f"is {seq}" if type(seq) is int else "is missing"
        is_next = type(seq) is int and seq == self.count
        need(is_next, "seq", f"the seq {found} where {self.count} is due")
        return _records.unpack(row)

    def _drop_rest(self, row: Event, damage: InvalidLogError) -> None:
        """Damage is a torn tail unless a frame or a turn was completed after it."""
        self._damage = damage
        for _ in range(MAX_LINES_AFTER_DAMAGE):
            if row.get("type") == "turn/end":
                raise damage
            if (line := next(self._lines, None)) is None:
                self.torn = f"{damage}; the host drops it and all that follows"
                return
            row = _parse(line)
        raise UnjudgedLogError(f"{damage}, and over {MAX_LINES_AFTER_DAMAGE:,} lines follow it")

    def _read(self) -> Generator[bytes, None, None]:
        try:
            if not stat.S_ISREG(self._path.stat().st_mode):
                raise UnjudgedLogError("it is not a regular file")
            with self._path.open("rb") as file:
                yield from self._split(file)
        except OSError as error:
            raise UnjudgedLogError(f"it cannot be read: {error.strerror}") from error

    def _split(self, file: BinaryIO) -> Iterator[bytes]:
        # The host goes by the name; a copy that was renamed, as to `.bak`, goes by its content.
        is_compressed = self._path.suffix in (".zstd", ".zst")
        if not is_compressed and not re.fullmatch(r"session(\.v\d+)?\.jsonl", self._path.name):
            if (start := file.read(len(_SQLITE_MAGIC))) == _SQLITE_MAGIC:
                raise UnreadStoreError
            is_compressed = start.startswith(zstandard.FRAME_HEADER)
            file.seek(0)
        in_header_frame = is_compressed
        pending, frames_end_mid_line = bytearray(), False
        try:
            for text, ends_frame in zstd_pieces(file) if is_compressed else plain_pieces(file):
                lines = text.split(b"\n")
                if len(pending) + len(lines[0]) > MAX_LINE_BYTES:
                    limit = MAX_LINE_BYTES // 2**20
                    raise UnjudgedLogError(f"a line is past the limit of {limit} MiB")
                if in_header_frame:
                    pending += text
                    if ends_frame or len(lines) > 1:
                        is_alone = pending.find(b"\n") == len(pending) - 1
                        need(is_alone, "header", "the first frame is not the header line alone")
                    if ends_frame:
                        yield bytes(pending)
                        pending, in_header_frame = bytearray(), False
                    continue
                if pending and len(lines) > 1:
                    lines[0], pending = bytes(pending) + lines[0], bytearray()
                pending += lines.pop()
                yield from lines
                if ends_frame:
                    if self._damage:
                        raise self._damage
                    frames_end_mid_line = bool(pending)
        except TornFrame as torn:
            size = os.fstat(file.fileno()).st_size - torn.start
            self.torn = f"the last frame, {size} bytes from byte {torn.start}, has no end"
        need(not frames_end_mid_line, "json", "the last complete frame ends inside a line")
        if pending and not self.torn:
            self.torn = f"the last line, {len(pending)} bytes, has no end"


def read_header(path: Path | str) -> dict[str, Any]:
    with closing(Rows(Path(path))) as rows:
        return rows.header()


def read_events(path: Path | str) -> Iterator[Event]:
    """The stored events, with packed rows and ranges expanded and without a torn tail.

    It raises where the file is corrupt, but leaves the rules for events to ``inspect_log``.
    """
    with closing(Rows(Path(path))) as rows:
        rows.header()
        yield from rows.events()
