"""Stored sessions, as scenarios read and plant them."""

import json
from collections.abc import Iterable, Sequence
from itertools import zip_longest
from pathlib import Path
from typing import Any

import zstandard

from dsh_conformance import sessionlog
from dsh_conformance.errors import HarnessError, ScenarioError
from dsh_conformance.launch.host import Host
from dsh_conformance.protocol import actions
from dsh_conformance.sessionlog import Event


def cold_read(host: Host, session_id: str, *, with_events: bool = True) -> actions.ColdRead:
    return host.call(actions.StorageColdRead(session_id, with_events))


def sessions_of(host: Host) -> Path:
    return host.home.dsh / "sessions"


def find_log(root: Path, session_id: str) -> Path | None:
    """By its folder: a log whose header the reader refuses must not pass for a missing one."""
    folders = root.glob(f"*/{session_id}")
    return next((log for folder in folders for log in sessionlog.find_logs(folder)), None)


def stored_events(root: Path, session_id: str) -> list[Event]:
    """Empty if the session has no log below ``root``."""
    try:
        path = find_log(root, session_id)
        return list(sessionlog.read_events(path)) if path else []
    except HarnessError as error:
        raise ScenarioError(f"the session's log could not be read: {error}") from error


def inspected(path: Path) -> sessionlog.Inspection:
    """For a log that the host under test wrote, which may be newer than the reader."""
    try:
        return sessionlog.inspect_log(path, by_host_alone=True)
    except sessionlog.UnjudgedLogError as error:
        raise ScenarioError(f"the session's log could not be judged: {error}") from error


def count_differing(left: Sequence[object], right: Sequence[object]) -> int:
    return sum(one != other for one, other in zip_longest(left, right))


def lines(rows: Iterable[object]) -> bytes:
    return "".join(f"{json.dumps(row, separators=(',', ':'))}\n" for row in rows).encode()


def frames(header: dict[str, Any], batches: Iterable[bytes]) -> bytes:
    """As the host writes a log: the header alone, then a frame for each batch of lines."""
    compress = zstandard.ZstdCompressor(write_checksum=True).compress
    return b"".join(map(compress, (lines([header]), *batches)))


def plant(root: Path, header: dict[str, Any], content: bytes) -> Path:
    path = root / sessionlog.log_path(header)
    path.parent.mkdir(parents=True)
    path.write_bytes(content)
    path.chmod(0o600)
    return path
