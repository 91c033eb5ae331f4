"""Says why a host refused a session log, and whose record that was, without quoting the log."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from dsh_conformance import sessionlog
from dsh_conformance.errors import HarnessError

_LEAD = re.compile(r'^\w*Error: (failed to \w+ (stored )?session "[^"]*": )?')
_PLACE = re.compile(r" *\(raw log: .*|; source v\d+ artifact remains unchanged.*")
_QUOTED = re.compile(r"""(?s)["'“].*["'”]|["“].*""")
_TYPE = re.compile(r"[\w@.:-]{1,60}(/[\w.:-]{1,60}){1,3}")


@dataclass(frozen=True)
class Refusal:
    error: str
    seq: int | None = None
    type: str | None = None
    plugin: str | None = None
    """The name that the record gives its author."""


def explain(error: str, path: Path) -> Refusal:
    said = _PLACE.sub("", _LEAD.sub("", error))
    numbers = {int(number) for number in re.findall(r"(?:seq|event|\w/[\w-]+) (\d{1,9})\b", said)}
    blamed = None
    for event in _events(path):
        is_named = event["type"] in said
        is_foreign = sessionlog.foreign_name(event) is not None
        rank = (
            event["seq"] in numbers and is_named,
            is_named and is_foreign,
            event["seq"] in numbers,
        )
        if any(rank) and (blamed is None or rank > blamed[0]):
            blamed = rank, event
    if blamed and _TYPE.fullmatch(kind := blamed[1]["type"]):
        said = _QUOTED.sub("…", said.replace(f'"{kind}"', kind))
        return Refusal(said, blamed[1]["seq"], kind, sessionlog.foreign_name(blamed[1]))
    said = _QUOTED.sub("…", said)
    with suppress(HarnessError):
        for problem in sessionlog.inspect_log(path).problems:
            if problem.plugin:
                return Refusal(said, problem.seq, problem.type, problem.plugin)
    return Refusal(said)


def _events(path: Path) -> Iterator[sessionlog.Event]:
    with suppress(HarnessError):
        yield from sessionlog.read_events(path)
