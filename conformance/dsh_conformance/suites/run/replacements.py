"""Guesses what took the place of a name that was removed."""

import re
from collections.abc import Iterator

from dsh_conformance.report.model import SurfaceChange
from dsh_conformance.suites import history
from dsh_conformance.suites.host.surface import Surface

_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+")
_MOST = 3
_LEAST_LIKENESS = 0.65
"""Two of three words in common will do, as will one word more than a single one."""


def likely_replacements(
    change: SurfaceChange, before: Surface, after: Surface
) -> dict[str, list[str]]:
    """For each removed name that has any: whole names, with their owners, that the new host has."""
    guesses = {
        name: _known(change, name, after)
        or list(_exported_elsewhere(change, name, before, after))
        or _alike(change, name)
        for name in change.removed
        if name not in change.private
    }
    return {name: names[:_MOST] for name, names in guesses.items() if names}


def _known(change: SurfaceChange, name: str, after: Surface) -> list[str]:
    present = map(change.qualified, after.get(change.facet, {}).get(change.owner, ()))
    successors = history.SUCCESSORS.get(change.qualified(name), [])
    return sorted(set(present).intersection(successors), key=successors.index)


def _exported_elsewhere(
    change: SurfaceChange, name: str, before: Surface, after: Surface
) -> Iterator[str]:
    """A name that several modules export, such as `Config`, says nothing of where it went."""
    old, new = (side.get("exports", {}) for side in (before, after))
    if change.facet == "exports" and sum(name in names for names in old.values()) == 1:
        yield from (f"{module}.{name}" for module in sorted(new) if name in new[module])


def _alike(change: SurfaceChange, name: str) -> list[str]:
    """The names that were added beside it and share the most words with it."""
    candidates = (each for each in change.added if each not in change.private)
    if change.facet == "packages":  # a subpath goes with its package
        candidates = (each for each in candidates if each.count("/") == name.count("/") == 1)
    likeness = {each: _likeness(name, each) for each in candidates}
    best = max([_LEAST_LIKENESS, *likeness.values()])
    return [change.qualified(each) for each in likeness if likeness[each] == best]


def _likeness(one: str, other: str) -> float:
    ours, theirs = _words(one), _words(other)
    return 2 * len(ours & theirs) / (len(ours) + len(theirs) or 1)


def _words(name: str) -> set[str]:
    short = re.sub(r"^@deepseek-ai/(dsh-|cordis-plugin-)?", "", name)
    return {word.lower().removesuffix("s") for word in _WORD.findall(short)}
