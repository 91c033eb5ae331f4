"""Turns a log file into pieces of text, none larger than one zstd block."""

from collections.abc import Iterator
from typing import BinaryIO

import zstandard

from dsh_conformance.sessionlog._model import InvalidLogError, UnjudgedLogError

MAX_FRAME_BYTES = 512 * 2**20
_PREFIX_BYTES, _BLOCK_HEADER_BYTES, _CHECKSUM_BYTES = 5, 3, 4
_HAS_CHECKSUM, _RESERVED_BITS = 0b100, 0b11000
_RUN_BLOCK, _RESERVED_BLOCK = 1, 3

Piece = tuple[bytes, bool]
"""Text, and whether a complete frame ends with it."""


class TornFrame(Exception):
    def __init__(self, start: int) -> None:
        self.start = start


def plain_pieces(file: BinaryIO) -> Iterator[Piece]:
    while text := file.read(zstandard.BLOCKSIZE_MAX):
        yield text, False


def zstd_pieces(file: BinaryIO) -> Iterator[Piece]:
    """Block by block: a few bytes can stand for gigabytes, and only the block headers tell a
    frame that was cut short from one that is damaged."""
    decompressor = zstandard.ZstdDecompressor()
    start = 0
    while prefix := file.read(_PREFIX_BYTES):
        frame, size, stored, damaged = decompressor.decompressobj(), 0, 0, False
        for block, is_last in _blocks(file, prefix, start):
            stored += len(block)
            try:
                text = b"" if damaged else frame.decompress(block)
            except zstandard.ZstdError:
                # Still only a torn tail, if the frame turns out to have no end.
                text, damaged = b"", True
            if damaged and is_last:
                raise _corrupt(start, "does not decompress, or fails its checksum")
            if (size := size + len(text)) > MAX_FRAME_BYTES:
                raise _too_large(start)
            yield text, is_last
        start += stored


def _blocks(file: BinaryIO, prefix: bytes, start: int) -> Iterator[tuple[bytes, bool]]:
    """The bytes of one frame; its header goes with the first block, its checksum with the last."""
    pending = _frame_header(file, prefix, start)
    checksum = _CHECKSUM_BYTES if prefix[-1] & _HAS_CHECKSUM else 0
    while len(header := file.read(_BLOCK_HEADER_BYTES)) == _BLOCK_HEADER_BYTES:
        bits = int.from_bytes(header, "little")
        is_last, kind = bool(bits & 1), bits >> 1 & 3
        if kind == _RESERVED_BLOCK:
            raise _corrupt(start, "has a damaged block header")
        wanted = (1 if kind == _RUN_BLOCK else bits >> 3) + checksum * is_last
        body = file.read(wanted)
        is_whole = len(body) == wanted
        yield pending + header + body, is_last and is_whole
        if not is_whole:
            break
        if is_last:
            return
        pending = b""
    raise TornFrame(start)


def _frame_header(file: BinaryIO, prefix: bytes, start: int) -> bytes:
    if len(prefix) >= len(zstandard.FRAME_HEADER) and not prefix.startswith(zstandard.FRAME_HEADER):
        raise _corrupt(start, "does not begin as zstd does")
    if len(prefix) < _PREFIX_BYTES:
        raise TornFrame(start)
    if prefix[-1] & _RESERVED_BITS:
        raise _corrupt(start, "has a damaged header")
    size = zstandard.frame_header_size(prefix)
    if len(header := prefix + file.read(size - _PREFIX_BYTES)) < size:
        raise TornFrame(start)
    try:
        declared = zstandard.get_frame_parameters(header).content_size
    except zstandard.ZstdError:
        raise _corrupt(start, "has a damaged header") from None
    if declared > MAX_FRAME_BYTES and declared != zstandard.CONTENTSIZE_UNKNOWN:
        raise _too_large(start)
    return header


def _corrupt(start: int, how: str) -> InvalidLogError:
    return InvalidLogError("corrupt-frame", f"the frame at byte {start} {how}")


def _too_large(start: int) -> UnjudgedLogError:
    limit = MAX_FRAME_BYTES // 2**20
    return UnjudgedLogError(f"the frame at byte {start} is past the limit of {limit} MiB")
