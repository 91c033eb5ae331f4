"""A recipe is a story and what goes wrong in it, on one line: ``tool compact set:14:3:2``.

The numbers of a fault choose an event, a field and a value, modulo how many there are, so that
one recipe makes a log in every format.
"""

from collections.abc import Callable, Iterator
from copy import deepcopy
from itertools import pairwise
from typing import Any

from dsh_conformance.sessionlog import Event
from dsh_conformance.suites.host.stored_logs import frames, lines
from dsh_conformance.suites.host.tape.build import Json
from dsh_conformance.suites.host.tape.sequences import SEQUENCES, tape_of

VALUES: tuple[object, ...] = (
    *(None, True, False, 0, 1, 2, 3, -1, 0.5, [], {}, [0], "", "other", "\ud83d"),
    *("plugin", "user", "developer", "append", "tool-result", "tool-addition"),
)
NEW_FIELDS = ("extra", "ignorable", "surfaceOp", "sourceEventSeqs", "error", "system", "inherited")
TYPES = (
    *("turn/start", "turn/end", "step/start", "step/end", "user/message", "system/message"),
    *("developer/message", "assistant/message", "assistant/attempt", "tool/call", "tool/result"),
    *("request/context", "session/title", "session/end-seed", "todo/write", "some-plugin/event"),
)
FRAME_EVENTS = 5


def _places(value: Any) -> Iterator[tuple[Any, Any]]:
    """Each container below a value, with each of its keys."""
    if isinstance(value, dict | list):
        for key in list(value) if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from _places(value[key])


def _pick(options: Any, number: int) -> Any:
    return options[number % len(options)]


def _renumber(events: list[Event]) -> None:
    for seq, event in enumerate(events):
        event["seq"] = seq


def _drop(events: list[Event], at: int, _field: int, _value: int) -> None:
    del events[at]
    _renumber(events)


def _repeat(events: list[Event], at: int, _field: int, _value: int) -> None:
    events.insert(at, deepcopy(events[at]))
    _renumber(events)


def _move(events: list[Event], at: int, to: int, _value: int) -> None:
    events.insert(to % len(events), events.pop(at))
    _renumber(events)


def _stop(events: list[Event], at: int, _field: int, _value: int) -> None:
    del events[at:]


def _retype(events: list[Event], at: int, kind: int, _value: int) -> None:
    events[at]["type"] = _pick(TYPES, kind)


def _set(events: list[Event], at: int, field: int, value: int) -> None:
    container, key = _pick(list(_places(events[at])), field)
    container[key] = deepcopy(_pick(VALUES, value))


def _unset(events: list[Event], at: int, field: int, _value: int) -> None:
    container, key = _pick(list(_places(events[at])), field)
    del container[key]


def _extend(events: list[Event], at: int, field: int, value: int) -> None:
    objects = [events[at], *(c[key] for c, key in _places(events[at]) if isinstance(c[key], dict))]
    name = _pick(NEW_FIELDS, field // len(objects))
    _pick(objects, field)[name] = deepcopy(_pick(VALUES, value))


def _cut(content: bytes, at: int, _bit: int) -> bytes:
    return content[:at]


def _flip(content: bytes, at: int, bit: int) -> bytes:
    return content[:at] + bytes([content[at] ^ 1 << bit % 8]) + content[at + 1 :]


EVENT_FAULTS: dict[str, Callable[[list[Event], int, int, int], None]] = {
    "drop": _drop,
    "repeat": _repeat,
    "move": _move,
    "stop": _stop,
    "retype": _retype,
    "set": _set,
    "unset": _unset,
    "extend": _extend,
}
FILE_FAULTS: dict[str, Callable[[bytes, int, int], bytes]] = {"cut": _cut, "flip": _flip}


def build_log(recipe: str, format: int, session_id: str) -> tuple[Json, bytes]:
    """The header and the file of the log that a recipe describes."""
    words = [word.split(":") for word in recipe.split()]
    faults = [(name, list(map(int, numbers))) for name, *numbers in words if name not in SEQUENCES]
    tape = tape_of(format, (name for name, *_ in words if name in SEQUENCES))
    header, events = tape.header(session_id, "/tapes"), tape.events
    for name, (at, *choices) in faults:
        if name not in FILE_FAULTS and events:
            EVENT_FAULTS[name](events, at % len(events), *choices)
    bounds = [*range(0, len(events), FRAME_EVENTS), len(events)]
    content = frames(header, (lines(events[start:end]) for start, end in pairwise(bounds)))
    for name, (at, *choices) in faults:
        if name in FILE_FAULTS and content:
            # From the end, where a crash strikes.
            content = FILE_FAULTS[name](content, (-1 - at) % len(content), *choices)
    return header, content
