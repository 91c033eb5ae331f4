"""The probe's sensors. Each must see the canary on a host before a rule may rest on it there."""

from collections.abc import Callable, Sequence
from enum import Enum

from dsh_conformance.protocol.trace import Record, Trace


class Sensor(Enum):
    ROWS = "rows"
    FIBERS = "fibers"
    LISTENERS = "listeners"
    LISTENER_ERRORS = "errors in listeners"
    WATERFALLS = "waterfalls"
    EVENT_NAMES = "the host's event names"
    MEMBERS = "missing members"
    HOST_ERRORS = "errors of the host's methods"
    LOG = "the log"
    TOOLS = "tools"
    COMMANDS = "commands"
    FILES = "missing files"
    MODEL_CALLS = "model calls"
    UNHANDLED = "unhandled errors"
    COLD_READS = "cold reads"
    LOOKUPS = "services that are looked up"
    CLIENT = "the client's fibers"
    SLOTS = "slots"
    PAGE_CALLS = "the page's calls"
    PAGE_ERRORS = "errors in the page"


def _placed(records: list[Record]) -> bool:
    """A sensor that cannot place what it sees in the plugin would take it for the host's."""
    return any(record["at"] for record in records)


def _sees_members(trace: Trace) -> bool:
    missing = {record["member"] for record in trace.all("watch/missing")}
    return {f"{owner}.noSuchMember" for owner in ("Session", "Agent", "tools")} <= missing


def _sees_fibers(trace: Trace) -> bool:
    pending = trace.first("watch/fiber", own=True, state="pending", waitsFor=["noSuchService"])
    return bool(pending) and _placed(trace.all("watch/fiber", own=True, child=True, state="failed"))


def _sees_event_names(trace: Trace) -> bool:
    names = {name for record in trace.all("host/events") for name in record["names"]}
    return {"session/event", "agent/pre-step"} <= names


_TESTS: dict[Sensor, Callable[[Trace], object]] = {
    Sensor.ROWS: lambda trace: any(
        "sensor-test" in rows["active"] for rows in trace.all("watch/rows")
    ),
    Sensor.FIBERS: _sees_fibers,
    Sensor.LISTENERS: lambda trace: _placed(trace.all("watch/listener-ran", event="session/event")),
    Sensor.LISTENER_ERRORS: lambda trace: _placed(trace.all("watch/listener-threw")),
    Sensor.WATERFALLS: lambda trace: any(
        tally["nexts"] for tally in trace.all("watch/waterfall", event="agent/pre-step")
    ),
    Sensor.EVENT_NAMES: _sees_event_names,
    Sensor.MEMBERS: _sees_members,
    Sensor.HOST_ERRORS: lambda trace: trace.first("watch/host-threw", member="tools.register"),
    Sensor.LOG: lambda trace: any(
        "logs on purpose" in record["error"] for record in trace.all("watch/logged", level="error")
    ),
    Sensor.TOOLS: lambda trace: (
        trace.first("watch/tool-threw", tool="sensor-test")
        and trace.first("watch/tool-result", tool="sensor-test", isError=True)
    ),
    Sensor.COMMANDS: lambda trace: trace.first(
        "command/result", command="sensor-test", result="threw"
    ),
    Sensor.FILES: lambda trace: trace.first("watch/absent", file="no-such-file"),
    Sensor.MODEL_CALLS: lambda trace: (
        trace.first("subject/llm-end", reason="stop")
        and trace.first("model/request", byPlugin=True)
    ),
    Sensor.UNHANDLED: lambda trace: _placed(trace.all("watch/unhandled")),
    Sensor.LOOKUPS: lambda trace: _placed(trace.all("watch/missed-service")),
    Sensor.COLD_READS: lambda trace: trace.first("session/read"),
}

_TESTS_OF_THE_PAGE: dict[Sensor, Callable[[Trace], object]] = {
    Sensor.CLIENT: lambda trace: (
        trace.first("page/client", listed=True, registered=True)
        and trace.first("page/fiber", own=True, state="active")
    ),
    Sensor.SLOTS: lambda trace: (
        _placed(trace.all("page/entry-crashed", own=True))
        and trace.first("page/slot-found")
        and trace.first("page/entry-shown")
    ),
    Sensor.PAGE_CALLS: lambda trace: _placed(trace.all("page/call", path="/canary/no-such-route")),
    Sensor.PAGE_ERRORS: lambda trace: any(
        _placed(trace.after(press).all("page/error")) for press in trace.all("page/pressed")
    ),
}

_PARTS: dict[str, set[Sensor]] = {
    "rows": {Sensor.ROWS},
    "fibers": {Sensor.FIBERS},
    "listeners": {Sensor.LISTENERS, Sensor.LISTENER_ERRORS, Sensor.WATERFALLS},
    "members": {Sensor.MEMBERS, Sensor.HOST_ERRORS, Sensor.TOOLS},
    "log": {Sensor.LOG},
    "commands": {Sensor.COMMANDS},
    "files": {Sensor.FILES},
    "requests": {Sensor.MODEL_CALLS},
    "process": {Sensor.UNHANDLED},
    "lookups": {Sensor.LOOKUPS},
    "cold reads": {Sensor.COLD_READS},
}
"""The sensors that rest on each part of the probe."""


def why_blind(sensors: Sequence[Sensor], control: Trace) -> list[str]:
    """What the probe found lacking for these sensors. Each boot of the control records it again."""
    lacks = {record["part"]: record["error"] for record in control.all("watch/unattached")}
    return [error for part, error in lacks.items() if _PARTS.get(part, set()) & set(sensors)]


def blind_sensors(control: Trace, canary: Trace) -> set[Sensor]:
    """The canary loads in the control's last boot, and misbehaves in a trace of its own."""
    both = Trace("", (*control.records, *canary.records))
    return {sensor for sensor, sees in _TESTS.items() if not sees(both)}


def blind_in_the_page(control: Trace) -> set[Sensor]:
    return {sensor for sensor, sees in _TESTS_OF_THE_PAGE.items() if not sees(control)}
