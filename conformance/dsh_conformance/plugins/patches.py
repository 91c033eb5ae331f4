"""The rows that a bundle patch inserts or changes."""

from collections.abc import Iterator
from typing import Any

import yaml

Entry = dict[str, Any]


def patch_entries(patch: str) -> list[Entry]:
    """Tags such as ``!!js`` are read as text, never run."""
    entries = yaml.load(patch, yaml.BaseLoader)
    return [each for each in entries if isinstance(each, dict)] if isinstance(entries, list) else []


def inserted_rows(entries: list[Entry]) -> list[Entry]:
    return [row for entry in entries for row in _rows(entry.get("insert"))]


def changed_rows(entries: list[Entry]) -> dict[str, bool]:
    """The id of each row that the patch expects to find, and whether it only disables that row."""
    changed: dict[str, bool] = {}
    for entry in entries:
        if isinstance(row := entry.get("id"), str):
            disables = entry.get("disabled") == "true" and "insert" not in entry
            changed[row] = disables and changed.get(row, True)
    own = {str(row.get("id")) for row in inserted_rows(entries)}
    return {row: disables for row, disables in changed.items() if row not in own}


def _rows(listed: object) -> Iterator[Entry]:
    for row in listed if isinstance(listed, list) else ():
        if isinstance(row, dict) and row.get("group") == "true":
            yield from _rows(row.get("config"))  # the members of a group are its config
        elif isinstance(row, dict):
            yield row
