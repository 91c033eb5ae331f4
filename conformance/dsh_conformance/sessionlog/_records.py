"""The stored forms of a header and of an event."""

from collections.abc import Iterator
from itertools import accumulate, pairwise
from pathlib import PureWindowsPath
from typing import Any

from dsh_conformance.sessionlog._formats import KNOWN_TYPES
from dsh_conformance.sessionlog._growth import Growth
from dsh_conformance.sessionlog._model import Event, UnjudgedLogError
from dsh_conformance.sessionlog._values import fields, is_count, is_integer, items, need

_ENVELOPE = {"type", "seq", "time", "data", "surfaceOp", "sourceEventSeqs", "ignorable"}
_HEADER = {"type", "version", "id", "createdAt", "delegationDepth", "isSeeded"}
_HEADER_TEXTS = {"cwd", "parentSession", "origin", "agentPreset"}
_RETIRED_IN_HEADER = {"seedLength"}

PACKED = {
    "text-chunks": ("text-delta", "texts", "text"),
    "reasoning-chunks": ("reasoning-delta", "texts", "text"),
    "tool-call-chunks": ("tool-call-delta", "args", "argumentsDelta"),
}
"""Rows of format 0 that stand for a run of chunks: their type, the list, and its items' field."""


def format_of(header: dict[str, Any]) -> int:
    version = header.get("version")
    is_header = header.get("type") == "session" and is_count(version)
    need(is_header, "header", "the first line is not a session header")
    if version not in KNOWN_TYPES:
        known = ", ".join(map(str, KNOWN_TYPES))
        raise UnjudgedLogError(f"it has format {version}; this reader knows {known}", version)
    return int(version)


def check_header(header: dict[str, Any], growth: Growth) -> None:
    valid = {name: type(header.get(name, "")) is str for name in sorted(_HEADER_TEXTS)}
    valid["id"] = type(header.get("id")) is str and header["id"] != ""
    valid["createdAt"] = is_count(header.get("createdAt"))
    valid["delegationDepth"] = is_count(header.get("delegationDepth"))
    if (origin := header.get("origin", "subagent")) != "subagent":
        growth.admit("the origin", origin, "header", "the header has no valid origin")
    if header["version"] == 0:
        valid["seedLength"] = is_count(header.get("seedLength", 0))
    else:
        valid["isSeeded"] = type(header.get("isSeeded")) is bool
        for name in sorted(header.keys() - _HEADER - _HEADER_TEXTS):
            otherwise = "the header has an unknown field"
            need(name not in _RETIRED_IN_HEADER, "header", otherwise)
            growth.admit("the header field", name, "header", otherwise)
    for name, is_valid in valid.items():
        need(is_valid, "header", f"the header has no valid {name}")
    cwd = header.get("cwd", "/")
    # The log may come from another system than this one.
    is_absolute = cwd.startswith("/") or PureWindowsPath(cwd).is_absolute()
    need(is_absolute, "header", "the header's cwd is not absolute")


def check_envelope(row: Event, growth: Growth) -> None:
    otherwise = "the event lacks a valid type, time or data, or has a field that events do not have"
    need(
        type(row.get("type")) is str
        and is_integer(row.get("time"))
        and "data" in row
        and row.get("ignorable", True) is True,
        "envelope",
        otherwise,
    )
    if len(row) > 4 and not row.keys() <= _ENVELOPE:
        for name in sorted(row.keys() - _ENVELOPE):
            growth.admit("the event field", name, "envelope", otherwise)


def expand_sources(stored: object, seq: int) -> list[int]:
    """``sourceEventSeqs`` is stored as seqs and inclusive ranges."""
    rule, otherwise = "sources", "sourceEventSeqs is not a list of earlier seqs and ranges"
    need(type(stored) is list, rule, otherwise)
    seqs: list[int] = []
    for entry in items(stored):
        bounds = entry if type(entry) is list else [entry, entry]
        need(len(bounds) == 2 and is_count(bounds[0]) and is_count(bounds[1]), rule, otherwise)
        need(0 <= bounds[1] - bounds[0] < seq - len(seqs), rule, otherwise)
        seqs += range(bounds[0], bounds[1] + 1)
    if len(seqs) > 1 and list in map(type, items(stored)):
        need(all(left < right for left, right in pairwise(seqs)), rule, otherwise)
    return seqs


def unpack(row: Event) -> Iterator[Event]:
    kind, plural, singular = PACKED[row["type"]]
    data = fields(row.get("data"))
    parts, gaps = items(data.get(plural)), data.get("dt")
    call = {name: data[name] for name in ("id", "name") if name in data and plural == "args"}
    need(
        row.keys() == {"type", "seq0", "time0", "data"}
        and data.keys() == {"turn", "step", "index", "dt", plural, *call}
        and ("id" in call or plural != "args")
        and all(type(text) is str for text in (*parts, *call.values()))
        and type(gaps) is list
        and len(gaps) == len(parts) - 1
        and all(map(is_integer, (row["time0"], data["turn"], data["step"], data["index"], *gaps))),
        "packed-row",
        "a row of packed chunks is malformed",
    )
    times = accumulate(data["dt"], initial=row["time0"])
    return (
        {
            "type": "assistant/chunk",
            "seq": seq,
            "time": time,
            "data": {
                "turn": data["turn"],
                "step": data["step"],
                "chunk": {"type": kind, "index": data["index"], **call, singular: part},
            },
        }
        for seq, (time, part) in enumerate(zip(times, parts, strict=True), row["seq0"])
    )
