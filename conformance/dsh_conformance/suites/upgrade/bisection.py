"""Finds each smallest set of the user's plugins that fails."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, partial

from dsh_conformance.console import counted, tell
from dsh_conformance.engine.job import CellWork
from dsh_conformance.errors import HarnessError
from dsh_conformance.plugins.plugin import Plugin
from dsh_conformance.protocol.trace import Trace
from dsh_conformance.suites.upgrade.copies import ProfileCopy
from dsh_conformance.suites.upgrade.together import Trouble, troubles, try_set, why_unjudged
from dsh_conformance.toolchain.cell import Cell
from dsh_conformance.toolchain.settings import Settings

BISECTION = "bisection"
MAX_TRIALS = 150
Members = tuple[str, ...]
"""In the order of the profile."""
Find = Callable[[Members, Trouble | None], list[Trouble]]
"""Gives the troubles of a set: all of them, or those like the given one."""


@dataclass(frozen=True)
class Bisection:
    copy: ProfileCopy
    suspects: Members
    dependants: frozenset[str]
    """Those that need a service of another, and are left out of a set that lacks it."""
    with_browser: bool
    needs_pnpm = False

    def play(
        self, cells: list[CellWork], plugins: Mapping[str, Plugin], settings: Settings
    ) -> None:
        """A second cell is the host that the user has now."""
        new, *old = (cache(partial(self._troubles, work.cell, settings)) for work in cells)

        def find(members: Members, like: Trouble | None) -> list[Trouble]:
            if new.cache_info().currsize >= MAX_TRIALS:
                raise HarnessError(f"the search for conflicts stopped after {MAX_TRIALS} boots")
            if like:
                return [t for t in new(members, like.stage == "page") if t.kind == like.kind]
            return new(members, False) or (new(members, True) if self.with_browser else [])

        found = cells[0].keep(Trace(BISECTION))
        for members, trouble in conflicts(self.suspects, find):
            was_so = bool(old[0](members, trouble.stage == "page")) if old else None
            found = found.with_record(
                "upgrade/conflict", names=list(members), error=trouble.cause, before=was_so
            )
            cells[0].keep(found)

    def _troubles(
        self, cell: Cell, settings: Settings, members: Members, with_browser: bool
    ) -> list[Trouble]:
        tell(f"Booting {counted(len(members), 'plugin')} of {self.copy.name} together ...")
        trace = try_set(self.copy, members, cell, settings, with_browser)
        if reason := why_unjudged(trace):
            raise HarnessError(reason)
        pending = {fiber["row"] for fiber in trace.all("watch/fiber", state="pending", child=False)}
        waiting = {n for n in self.dependants if pending & set(self.copy.members[n].plugin.rows)}
        if waiting & set(members):
            return self._troubles(cell, settings, _without(members, *waiting), with_browser)
        return troubles(trace)


def conflicts(everyone: Members, find: Find) -> Iterator[tuple[Members, Trouble]]:
    """Any further cause must show without one of the members of a cause that is known."""
    known: list[Members] = []
    sound: list[Members] = []
    waiting, seen = [everyone], {everyone}
    while waiting:
        members = waiting.pop(0)
        if any(set(members) <= set(each) for each in sound):
            continue
        conflict = next((each for each in known if set(each) <= set(members)), None)
        if conflict is None:
            if not (found := find(members, None)):
                sound.append(members)
                continue
            conflict = smallest(members, partial(_has, find, found[0]))
            known.append(conflict)
            yield conflict, next(iter(find(conflict, found[0])), found[0])
        rests = [rest for name in conflict if (rest := _without(members, name)) not in seen]
        waiting += rests
        seen.update(rests)


def _has(find: Find, trouble: Trouble, members: Members) -> bool:
    return bool(find(members, trouble))


def smallest(members: Members, fails: Callable[[Members], object]) -> Members:
    """A part of a failing set that still fails, and from which no member can be left out."""
    needed: Members = ()
    while not fails(needed) and members:
        # The shortest beginning that fails with those found so far ends in one more that is needed.
        low, high = 1, len(members)
        while low < high:
            middle = (low + high) // 2
            low, high = (low, middle) if fails(members[:middle] + needed) else (middle + 1, high)
        members, needed = members[: low - 1], (members[low - 1], *needed)
    return needed


def _without(members: Sequence[str], *names: str) -> Members:
    return tuple(name for name in members if name not in names)
