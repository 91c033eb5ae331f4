"""Which known hosts have which names. ``nox -s docs`` writes the data from the stored evidence."""

from functools import cache
from pathlib import Path

import msgspec

from dsh_conformance.versions import known, order, reference_version

FILE = Path(__file__).with_name("history.json")

SUCCESSORS = {
    "agent/session-start": ["agent/created"],
    "Session.events": ["Session.snapshotEvents", "Session.eventAt", "Session.ownEvents"],
}
"""What took the place of a name, where that is known."""


@cache
def _versions() -> dict[str, str]:
    """For each name, a 0 or a 1 for each known version, oldest first."""
    return msgspec.json.decode(FILE.read_bytes(), type=dict[str, str])


def hosts_with(name: str) -> list[str]:
    marks = _versions().get(name, "")
    return [version for version, mark in zip(known().dsh, marks, strict=False) if mark == "1"]


def removed_in(name: str, version: str) -> str | None:
    """Given that ``version`` lacks the name: the first that did, if an older one had it."""
    older = [each for each in hosts_with(name) if order(each) <= order(reference_version(version))]
    if not older:
        return None
    later = (each for each in known().dsh if order(older[-1]) < order(each) <= order(version))
    return next(later, version)
