"""How the surface of one host differs from another's."""

from collections.abc import Iterator

from dsh_conformance.report.model import Move, SurfaceChange
from dsh_conformance.report.summary import FACETS
from dsh_conformance.suites.host.surface import PROFILES, Surface
from dsh_conformance.suites.run.replacements import likely_replacements

_LISTED_BY_PROFILE = ("services", "tools", "rows")
_ALWAYS_READ = ("class-members", "chunk-fields", "session-events")
"""An owner that is missing from one of these is gone. In the others it may just not have shown."""


def changes(before: Surface, after: Surface) -> list[SurfaceChange]:
    """An owner that came or went shows in its own facet, not once more for each of its members."""
    found: dict[tuple[str, str], SurfaceChange] = {}
    for facet in FACETS:
        for owner, removed, added in _differences(facet, before, after):
            if removed or added:
                change = found.setdefault((facet, owner), SurfaceChange(facet, owner, [], []))
                change.removed = sorted({*change.removed, *removed})
                change.added = sorted({*change.added, *added})
    for change in found.values():
        if change.facet.endswith("-members"):
            change.private = [
                *_private(before, change.owner, change.removed),
                *_private(after, change.owner, change.added),
            ]
        change.replacements = likely_replacements(change, before, after)
    return sorted(found.values(), key=lambda each: (list(FACETS).index(each.facet), each.owner))


def moves(before: Surface, after: Surface) -> list[Move]:
    """The names that both hosts have, but not in the same profiles."""
    found = []
    for facet in _LISTED_BY_PROFILE:
        old, new = _by_profile(before, facet), _by_profile(after, facet)
        for name in sorted(_union(old) & _union(new)):
            was, now = ([p for p in side if name in side[p]] for side in (old, new))
            left = [p for p in was if p in new and p not in now]
            entered = [p for p in now if p in old and p not in was]
            if left or entered:
                found.append(Move(facet, name, left, entered, now))
    return found


def _differences(
    facet: str, before: Surface, after: Surface
) -> Iterator[tuple[str, set[str], set[str]]]:
    """Each owner, with the names that it lost and gained. A service comes once for each profile."""
    if facet in _LISTED_BY_PROFILE:
        was, now = _by_profile(before, facet), _by_profile(after, facet)
        both = was.keys() & now.keys()
        lost = _union({profile: was[profile] for profile in both}) - _union(now)
        yield "", lost, _union({profile: now[profile] for profile in both}) - _union(was)
        return
    for prefix in PROFILES.values():
        old, new = before.get(prefix + facet, {}), after.get(prefix + facet, {})
        if facet == "service-members" and new:  # a service that moved is compared where it went
            new = {**after.get(facet, {}), **after.get(PROFILES["web"] + facet, {}), **new}
        for owner in old.keys() | new.keys() if facet in _ALWAYS_READ else old.keys() & new.keys():
            had, has = old.get(owner, set()), new.get(owner, set())
            yield owner, had - has, has - had


def _by_profile(surface: Surface, facet: str) -> dict[str, set[str]]:
    """Only the profiles in which the facet was read."""
    read = {profile: surface.get(prefix + facet) for profile, prefix in PROFILES.items()}
    return {profile: names[""] for profile, names in read.items() if names}


def _union(by_profile: dict[str, set[str]]) -> set[str]:
    return {name for names in by_profile.values() for name in names}


def _private(surface: Surface, owner: str, names: list[str]) -> list[str]:
    """Of an owner that the host's API catalogue does not describe, none is known to be."""
    public = surface.get("public-members", {}).get(owner)
    return [] if public is None else [name for name in names if name not in public]
