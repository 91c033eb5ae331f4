"""The rows that a bundle patch inserts."""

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


def _rows(listed: object) -> Iterator[Entry]:
    for row in listed if isinstance(listed, list) else ():
        if isinstance(row, dict) and row.get("group") == "true":
            yield from _rows(row.get("config"))  # the members of a group are its config
        elif isinstance(row, dict):
            yield row
