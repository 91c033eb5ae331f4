"""A scenario drives a cell and leaves a trace. It never judges."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Protocol, TypeVar

from dsh_conformance.launch.boot import start
from dsh_conformance.launch.host import Host
from dsh_conformance.launch.testbed import Testbed


class SharedHost(Protocol):
    """What shared scenarios play in, one after another."""

    def reset(self) -> None: ...


_H = TypeVar("_H", bound=SharedHost)


@dataclass(frozen=True)
class SharedScenario:
    """Plays in a host that is already up, and that other scenarios use before and after it."""

    name: str
    play: Callable[[Any], None]
    live: bool = False
    """Works with any model, so ``--live`` runs it."""
    repeatable: bool = True
    """False where the host may rightly order things either way; snapshots leave it out."""
    make_host: Callable[[Testbed], SharedHost] = start
    group: str = ""
    """Scenarios share a host if they have the same ``make_host`` and the same group."""
    early: bool = False
    """Needs a host that has held few sessions, so it plays before the others."""
    needs_host = True
    needs_pnpm = False


@dataclass(frozen=True)
class OwnScenario:
    """Has a home to itself, and starts what it needs."""

    name: str
    play: Callable[[Testbed], None]
    needs_host: bool = True
    needs_pnpm: bool = False
    slow: bool = False
    """Mostly waits, so it starts first."""
    repeatable: bool = True

    @property
    def live(self) -> bool:
        return not self.needs_host


Scenario = SharedScenario | OwnScenario


def _name(play: Callable[..., None]) -> str:
    return play.__name__.replace("_", "-")


def shared(
    *, live: bool = False, repeatable: bool = True, early: bool = False
) -> Callable[[Callable[[Host], None]], SharedScenario]:
    return lambda play: SharedScenario(_name(play), play, live, repeatable, early=early)


def shared_in(
    make_host: Callable[[Testbed], _H], group: str = "", *, repeatable: bool = True
) -> Callable[[Callable[[_H], None]], SharedScenario]:
    return lambda play: SharedScenario(
        _name(play), play, repeatable=repeatable, make_host=make_host, group=group
    )


def own(
    *, needs_host: bool = True, needs_pnpm: bool = False, slow: bool = False
) -> Callable[[Callable[[Testbed], None]], OwnScenario]:
    return lambda play: OwnScenario(_name(play), play, needs_host, needs_pnpm, slow)
