"""Reads a plugin's files, whether they are text, compressed or SQLite."""

import gzip
import shutil
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import closing, suppress
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path

import zstandard

from dsh_conformance.launch.home import Home
from dsh_conformance.system.folders import Throwaway

MAX_UNPACKED_BYTES = 64 * 2**20
_SQLITE, _GZIP, _ZSTD = b"SQLite format 3\0", b"\x1f\x8b", b"\x28\xb5\x2f\xfd"


@dataclass(frozen=True)
class Files:
    """Those that a pattern of the manifest matches."""

    root: Path
    pattern: str
    home: Home

    def __iter__(self) -> Iterator[Path]:
        # Scenarios edit and delete these, so a link must not lead them out of the home.
        paths = sorted(self.root.glob(self.pattern))
        return (path for path in paths if path.is_file() and self.home.holds(path))

    @property
    def are_text(self) -> bool:
        return all(map(is_text, self))

    def holding(self, text: str) -> list[Path]:
        return [path for path in self if text.encode() in path.read_bytes()]

    def occurrences(self, text: str) -> int:
        return sum(path.read_bytes().count(text.encode()) for path in self)


def is_text(path: Path) -> bool:
    try:
        return "\0" not in path.read_bytes().decode()
    except UnicodeDecodeError:
        return False


def holds(path: Path, *words: str) -> bool:
    """Whether any of the words is in the file's bytes, or in what they stand for."""
    wanted = [word.encode() for word in words]
    try:
        return any(word in content for content in _contents(path) for word in wanted)
    except FileNotFoundError:  # a journal or a draft that has just gone
        return False


def _contents(path: Path) -> Iterator[bytes]:
    data = path.read_bytes()
    yield data
    yield _unpacked(data)
    if data.startswith(_SQLITE):
        for value in _values_in_database(path):
            yield value
            yield _unpacked(value)


def _unpacked(data: bytes) -> bytes:
    """As much as can be read, since a crash may have cut it off. Empty if it is not compressed."""
    unpacked = bytearray()
    with suppress(EOFError, OSError, zlib.error, zstandard.ZstdError):
        if not data.startswith((_GZIP, _ZSTD)):
            return zlib.decompressobj().decompress(data, MAX_UNPACKED_BYTES)
        stream = (
            gzip.GzipFile(fileobj=BytesIO(data))
            if data.startswith(_GZIP)
            else zstandard.ZstdDecompressor().stream_reader(data, read_across_frames=True)
        )
        while len(unpacked) < MAX_UNPACKED_BYTES and (part := stream.read1(2**16)):
            unpacked += part
    return bytes(unpacked)


def _values_in_database(path: Path) -> list[bytes]:
    """A value may span pages, or be compressed. A copy is read, to leave the plugin's locks alone."""
    values: list[bytes] = []
    with Throwaway() as folder:
        for source in (path, path.with_name(f"{path.name}-wal")):
            if source.is_file() and not source.is_symlink():
                shutil.copyfile(source, folder / source.name)
        with closing(sqlite3.connect(folder / path.name)) as database, suppress(sqlite3.Error):
            database.text_factory = bytes
            stored = "SELECT name FROM sqlite_master WHERE type = 'table' AND rootpage > 0"
            for (name,) in database.execute(stored).fetchall():
                table = name.decode(errors="replace").replace('"', '""')
                with suppress(sqlite3.Error):  # it may need a function that only the plugin has
                    for row in database.execute(f'SELECT * FROM "{table}"'):
                        values += (value for value in row if isinstance(value, bytes))
    return values
