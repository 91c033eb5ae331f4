"""Small models of the host. A program is a list of steps, each of which gets an answer.

`run` plays a few fixed programs. The project's tests let Hypothesis choose and shrink them.
"""

import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import zip_longest

from dsh_conformance.protocol import actions


@dataclass(frozen=True)
class Model:
    area: str
    name: str
    steps: Sequence[str]
    """All that a program can hold."""
    answers: Callable[[Sequence[str]], Iterator[str]]
    lengths: Sequence[int] = (4, 8, 16, 32)
    opening: Sequence[str] = ()
    """Brings the host to the state in which the model starts."""

    def programs(self) -> list[list[str]]:
        chance = random.Random(self.name)
        return [chance.choices(self.steps, k=length) for length in self.lengths]

    def request(self, steps: Sequence[str]) -> actions.Experiment:
        return actions.Experiment(self.area, self.name, ["plain"], [*self.opening, *steps])

    def disagreement(self, steps: Sequence[str], answers: Sequence[str]) -> str | None:
        """It names the steps only up to the first that goes wrong."""
        for count, (wanted, found) in enumerate(zip_longest(self.answers(steps), answers), 1):
            if found != wanted:
                return f"after {', '.join(steps[:count])} the host gives {found!r}, not {wanted!r}"
        return None


def _order_of_listeners(steps: Sequence[str]) -> Iterator[str]:
    order: list[str] = []
    for verb, name in map(str.split, steps):
        others = [each for each in order if each != name]
        order = {"load": [*others, name], "prepend": [name, *others], "unload": others}[verb]
        yield " ".join(order)


def _active_plugins(steps: Sequence[str]) -> Iterator[str]:
    loaded: set[str] = set()
    for verb, name in map(str.split, steps):
        loaded = loaded | {name} if verb == "load" else loaded - {name}
        yield " ".join(each for index, each in enumerate("abc", 1) if loaded >= set("abc"[:index]))


def _route_table(steps: Sequence[str]) -> Iterator[str]:
    table: set[str] = set()
    for step in steps:
        verb, _, route = step.partition(" ")
        if verb == "get":
            segments = route.split("/")
            above = (f"prefix {'/'.join(segments[:end])}" for end in range(len(segments), 1, -1))
            yield next((each for each in (f"exact {route}", *above) if each in table), "none")
        else:
            yield "refused" if verb == "add" and route in table else "accepted"
            table = table | {route} if verb == "add" else table - {route}


def _settings(steps: Sequence[str]) -> Iterator[str]:
    saved: dict[str, str] = {}
    for step in steps:
        field, _, value = step.partition(" ")
        saved = {} if field == "reset" else saved | {field: value}
        yield f"{saved.get('size', 1)} {saved.get('word', 'usual')}"


_PATHS = ("/probe", "/probe/a", "/probe/a/b")

LISTENERS = Model(
    "lifecycle",
    "listeners-agree-with-the-model",
    [f"{verb} {name}" for verb in ("load", "prepend", "unload") for name in "abc"],
    _order_of_listeners,
)
SERVICES = Model(
    "lifecycle",
    "services-agree-with-the-model",
    [f"{verb} {name}" for verb in ("load", "load", "unload") for name in "abc"],
    _active_plugins,
)
ROUTES = Model(
    "web",
    "routes-agree-with-the-model",
    [
        *(f"get {path}" for path in (*_PATHS, "/probe/ab", "/probe/a/b/c") for _ in range(2)),
        *(
            f"{verb} {kind} {path}"
            for verb in ("add", "remove")
            for kind in ("exact", "prefix")
            for path in _PATHS
        ),
    ],
    _route_table,
    lengths=(12, 120),
)
SETTINGS = Model(
    "settings",
    "updates-agree-with-the-model",
    ["size 1", "size 2", "word usual", "word other", "reset"],
    _settings,
    lengths=(0,),
    opening=("reset", "size 2", "word other"),
)
