"""Which known hosts have which names. ``nox -s snapshots`` reads the data from the hosts."""

import re
from functools import cache
from pathlib import Path

import msgspec

from dsh_conformance.versions import known, order, reference_version

_PACKAGE = re.compile(r"@deepseek-ai/[\w-]+")
FILE = Path(__file__).with_name("history.json")

SUCCESSORS = {
    "agent/session-start": ["agent/created"],
    "Session.events": ["Session.snapshotEvents", "Session.eventAt", "Session.ownEvents"],
}
"""What took the place of a name, where that is known. It is for advice."""
STATEFUL = ("Session", "Agent")
"""A member that one of these has lost held data. That of a service is a method."""

_IN_EVERY_HOST_TOO = ("events", "class-members", "service-members", "client-slots")
_PREFIXES = {
    **dict.fromkeys((*_IN_EVERY_HOST_TOO, "exports", "packages"), ""),
    "rows": "row ",
    "tools": "tool ",
    "client-slots": "slot ",
    "client-modules": "client module ",
    "client-services": "client service ",
    "client-exports": "client export ",
}


class Names(msgspec.Struct):
    """The part of a surface that exactly these hosts have."""

    facet: str
    owner: str
    hosts: list[str]
    names: list[str]


@cache
def _groups() -> list[Names]:
    return msgspec.json.decode(FILE.read_bytes(), type=list[Names])


def surface_of(version: str) -> dict[str, dict[str, set[str]]]:
    """What `run` reads from that known host; nothing for any other."""
    surface: dict[str, dict[str, set[str]]] = {}
    for group in _groups():
        if version in group.hosts:
            surface.setdefault(group.facet, {}).setdefault(group.owner, set()).update(group.names)
    return surface


@cache
def _hosts_by_name() -> dict[str, list[str]]:
    everywhere = {host for group in _groups() for host in group.hosts}
    return {
        _PREFIXES[group.facet] + f"{group.owner}.{name}".lstrip("."): group.hosts
        for group in _groups()
        if group.facet in _IN_EVERY_HOST_TOO
        or (group.facet in _PREFIXES and set(group.hosts) != everywhere)
        for name in group.names
    }


def hosts_with(name: str) -> list[str]:
    return _hosts_by_name().get(name, [])


def slots() -> list[str]:
    """Those of any known host's page."""
    return [name for group in _groups() if group.facet == "client-slots" for name in group.names]


def newer_members() -> list[str]:
    """The members of a Session or an Agent that only later hosts have."""
    oldest = min(known().dsh, key=order)
    return [
        f"{group.owner}.{name}"
        for group in _groups()
        if group.facet == "class-members" and group.owner in STATEFUL and oldest not in group.hosts
        for name in group.names
    ]


def packages_of(version: str) -> set[str]:
    """Those that this host has, and that some other known host lacks."""
    names = _hosts_by_name().items()
    return {name for name, hosts in names if version in hosts and _PACKAGE.fullmatch(name)}


def removed_in(name: str, version: str) -> str | None:
    """Given that ``version`` lacks the name: the first that did, if an older one had it."""
    older = [each for each in hosts_with(name) if order(each) <= order(reference_version(version))]
    if not older:
        return None
    later = (each for each in known().dsh if order(older[-1]) < order(each) <= order(version))
    return next(later, version)
