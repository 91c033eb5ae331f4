"""A scenario drives a cell and leaves a trace. It never judges."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Protocol, TypeVar

if TYPE_CHECKING:
    from dsh_conformance.launch.host import Host
    from dsh_conformance.launch.rig import Rig


class Venue(Protocol):
    """What shared scenarios play in, one after another."""

    def reset(self) -> None: ...


_V = TypeVar("_V", bound=Venue)


def _plain_host(rig: "Rig") -> "Host":
    return rig.start()


@dataclass(frozen=True)
class SharedScenario:
    """Plays in a host that is already up, and that other scenarios use before and after it."""

    name: str
    play: Callable[[Any], None]
    live: bool = False
    """Works with any model, so ``--live`` runs it."""
    repeatable: bool = True
    """False where the host may rightly order things either way; snapshots leave it out."""
    venue: Callable[["Rig"], Venue] = _plain_host
    lane: str = ""
    early: bool = False
    """Needs a host that has held few sessions, so it plays before the others."""


@dataclass(frozen=True)
class OwnScenario:
    """Has a home to itself, and starts what it needs."""

    name: str
    play: Callable[["Rig"], None]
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
) -> Callable[[Callable[["Host"], None]], SharedScenario]:
    return lambda play: SharedScenario(_name(play), play, live, repeatable, early=early)


def shared_at(
    venue: Callable[["Rig"], _V], lane: str = ""
) -> Callable[[Callable[[_V], None]], SharedScenario]:
    return lambda play: SharedScenario(_name(play), play, venue=venue, lane=lane)


def own(
    *, needs_host: bool = True, needs_pnpm: bool = False, slow: bool = False
) -> Callable[[Callable[["Rig"], None]], OwnScenario]:
    return lambda play: OwnScenario(_name(play), play, needs_host, needs_pnpm, slow)


def needs_host(scenario: Scenario) -> bool:
    return isinstance(scenario, SharedScenario) or scenario.needs_host
