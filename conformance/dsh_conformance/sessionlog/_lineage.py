"""The rules that tie a log to its header, its parent and its children."""

from typing import Any

from dsh_conformance.sessionlog._growth import Growth
from dsh_conformance.sessionlog._model import Event
from dsh_conformance.sessionlog._shapes import EventCheck
from dsh_conformance.sessionlog._values import fields, is_count, is_text, need

_CHILD_MODES = {
    0: ("continuable", "one-shot"),
    1: ("continuable", "one-shot", "unknown"),
    2: ("external",),
}


def _is_child(data: dict[str, Any]) -> bool:
    version, mode = data.get("version"), data.get("mode")
    return (
        is_count(version)
        and mode in _CHILD_MODES.get(version, ())
        and type(data.get("childId")) is str
        and is_count(data.get("childCreatedAt"))
        and type(data.get("label", None if mode == "continuable" else "")) is str
    )


class Lineage:
    """What is inherited ends at the last marker, so most verdicts have to wait for the end."""

    def __init__(self, header: dict[str, Any], growth: Growth) -> None:
        self._header = header
        self._growth = growth
        self._inherits = self._foreign_delivery = self._bad_child = False
        self._children: set[str] = set()
        self._later_version: int | None = None

    def checks(self) -> dict[str, EventCheck]:
        checks: dict[str, EventCheck] = {}
        if self._header["version"] >= 3:
            checks["session/end-seed"] = self._end_seed
        if self._header["version"] >= 4:
            checks["session-log-deepseek/delivery-accepted"] = self._delivery
            checks["subagent/catalog"] = self._catalog
        return checks

    def finish(self, events: int) -> None:
        if self._later_version:
            self._growth.note(f"version {self._later_version} of `subagent/catalog`")
        if self._header["version"] == 0:
            is_whole = self._header.get("seedLength", 0) <= events
        else:
            is_whole = self._header["isSeeded"] == self._inherits
        need(is_whole, "lineage", "the header and the log differ on what is inherited")
        need(not self._foreign_delivery, "lineage", "a delivery marker names another session")
        need(not self._bad_child, "lineage", "a subagent/catalog entry is malformed or repeated")

    def _end_seed(self, event: Event) -> None:
        need(type(event["data"]) is dict, "data", "the event's data is not an object")
        if event["data"].get("inherited") is True:
            self._inherits, self._bad_child, self._children = True, False, set()
            self._later_version = None
            if self._foreign_delivery and "parentSession" not in self._header:
                self._growth.note("a fork that names no parent")
            self._foreign_delivery = False

    def _delivery(self, event: Event) -> None:
        data = fields(event["data"])
        version, through = data.get("sessionFormatVersion", 0), data.get("throughSeq")
        is_valid = type(event["data"]) is dict and is_count(version)
        if version == self._header["version"]:
            is_valid = (
                is_count(through) and through < event["seq"] and is_text(data.get("sessionId"))
            )
            self._foreign_delivery |= data.get("sessionId") != self._header["id"]
        need(is_valid, "data", "the delivery marker is malformed")

    def _catalog(self, event: Event) -> None:
        data = fields(event["data"])
        if is_count(version := data.get("version")) and version > max(_CHILD_MODES):
            self._later_version = version
        elif _is_child(data) and data["childId"] not in self._children:
            self._children.add(data["childId"])
        else:
            self._bad_child = True
