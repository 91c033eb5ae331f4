"""Reads DSH's session logs."""

import io
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import msgspec
import zstandard


def _rows(path: Path) -> Iterator[dict[str, Any]]:
    with path.open("rb") as file:
        frames = zstandard.ZstdDecompressor().stream_reader(file, read_across_frames=True)
        for line in io.BufferedReader(frames) if path.suffix == ".zstd" else file:
            if line.endswith(b"\n"):
                yield msgspec.json.decode(line)


def stored_seqs(root: Path, session_id: str) -> list[int]:
    """The seqs in the log of a session, found by its header anywhere below ``root``."""
    for path in root.rglob("session*.jsonl*"):
        rows = _rows(path)
        if next(rows, {}).get("id") == session_id:
            return [seq for row in rows for seq in _seqs(row)]
    return []


def _seqs(row: dict[str, Any]) -> range:
    if "seq0" not in row:
        return range(row["seq"], row["seq"] + 1)
    # Format 0 packs a run of deltas into one row, with the gaps in time between them.
    return range(row["seq0"], row["seq0"] + len(row["data"]["dt"]) + 1)
