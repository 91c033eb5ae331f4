"""Reads DSH's session logs, and says whether the host will load them. See docs/logs.md."""

from dsh_conformance.sessionlog._blame import foreign_name
from dsh_conformance.sessionlog._formats import FORMATS, RULES_OF
from dsh_conformance.sessionlog._frames import MAX_FRAME_BYTES
from dsh_conformance.sessionlog._inspect import inspect_log
from dsh_conformance.sessionlog._model import (
    Event,
    Inspection,
    InvalidLogError,
    NewerLogError,
    Problem,
    UnjudgedLogError,
    UnreadStoreError,
)
from dsh_conformance.sessionlog._rows import MAX_LINE_BYTES, read_events, read_header
from dsh_conformance.sessionlog._store import find_logs, find_session, log_path, project_name

__all__ = [
    "FORMATS",
    "MAX_FRAME_BYTES",
    "MAX_LINE_BYTES",
    "RULES_OF",
    "Event",
    "Inspection",
    "InvalidLogError",
    "NewerLogError",
    "Problem",
    "UnjudgedLogError",
    "UnreadStoreError",
    "find_logs",
    "find_session",
    "foreign_name",
    "inspect_log",
    "log_path",
    "project_name",
    "read_events",
    "read_header",
]
