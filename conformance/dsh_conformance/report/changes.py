"""A comparison as headed lists, breaks first and private members last, for any renderer to lay out."""

from collections.abc import Iterator
from dataclasses import dataclass

import msgspec

from dsh_conformance.report.model import Comparison, Move, SurfaceChange
from dsh_conformance.report.summary import FACETS

_CONTRACT_HEADINGS = {
    "newly-fails": "Contracts that newly fail",
    "vanished": "Contracts that vanished",
    "unjudged": "Contracts that could not be judged",
    "newly-passes": "Contracts that newly pass",
}
_SINGLE_VALUED = ("log-format", "wire")
_LINES_OF_REMOVALS = {"events": 4, "class-members": 4, "service-members": 8}
_CAN_COLLIDE = ("tools", "rows")


@dataclass(frozen=True)
class Section:
    heading: str
    breaks: bool
    items: list[str]
    inline: bool = True
    """Its items are names, which run on; else each is a line."""
    lines: int = 12
    """How much of it a folded view shows."""
    is_private: bool = False

    @property
    def is_prominent(self) -> bool:
        """A page shows it unfolded."""
        return self.breaks and not self.is_private and len(self.items) <= 30


def sections(comparison: Comparison) -> list[Section]:
    found = [*_contract_sections(comparison), *_surface_sections(comparison)]
    found.append(Section("Sequences", False, comparison.sequences, inline=False))
    found.sort(key=lambda section: not section.breaks)
    return [section for section in (*found, *_private_sections(comparison)) if section.items]


def distinct(comparisons: list[Comparison]) -> list[tuple[str, Comparison]]:
    """Each different outcome once, titled with the pairs of cells that share it."""
    groups: dict[bytes, tuple[list[str], Comparison]] = {}
    for each in comparisons:
        key = msgspec.json.encode(msgspec.structs.replace(each, old="", new=""))
        title = each.new if each.old == each.new else f"{each.old} → {each.new}"
        groups.setdefault(key, ([], each))[0].append(title)
    return [
        ("; ".join(dict.fromkeys(titles)), comparison) for titles, comparison in groups.values()
    ]


def _contract_sections(comparison: Comparison) -> Iterator[Section]:
    for kind, heading in _CONTRACT_HEADINGS.items():
        changes = [change for change in comparison.contracts if change.change == kind]
        items = [f"{c.id}: {c.detail}" if c.detail else c.id for c in changes]
        yield Section(heading, any(change.breaks for change in changes), items, inline=False)


def _surface_sections(comparison: Comparison) -> Iterator[Section]:
    for facet, title in FACETS.items():
        changes = [change for change in comparison.surface if change.facet == facet]
        if facet in _SINGLE_VALUED:
            items = [f"{', '.join(c.removed)} → {', '.join(c.added)}" for c in changes]
            yield Section(f"Changed {title}", any(c.removed for c in changes), items)
            continue
        removed = [
            _with_replacements(c, name)
            for c in changes
            for name in c.removed
            if name not in c.private
        ]
        added = [_short(c.qualified(n)) for c in changes for n in c.added if n not in c.private]
        yield Section(f"Removed {title}", True, removed, lines=_LINES_OF_REMOVALS.get(facet, 2))
        moves = [move for move in comparison.moved if move.facet == facet]
        heading = f"{title.capitalize()} that moved between profiles"
        moves.sort(key=lambda move: not move.left)
        yield Section(heading, any(m.left for m in moves), list(map(_moved, moves)), lines=2)
        warning = " (a plugin's own can collide)" if facet in _CAN_COLLIDE else ""
        yield Section(f"Added {title}{warning}", False, added, lines=1)


def _private_sections(comparison: Comparison) -> Iterator[Section]:
    """To lose one is still a break: nothing keeps a plugin from using it."""
    changes = comparison.surface
    removed = [c.qualified(name) for c in changes for name in c.removed if name in c.private]
    added = [c.qualified(name) for c in changes for name in c.added if name in c.private]
    yield Section("Removed private members", True, removed, lines=2, is_private=True)
    yield Section("Added private members", False, added, lines=1, is_private=True)


def _with_replacements(change: SurfaceChange, name: str) -> str:
    guesses = " or ".join(map(_short, change.replacements.get(name, [])))
    return _short(change.qualified(name)) + (f" (likely now {guesses})" if guesses else "")


def _moved(move: Move) -> str:
    if move.left:
        return f"{move.name} (left {' and '.join(move.left)}; is in {' and '.join(move.profiles)})"
    return f"{move.name} (now also in {' and '.join(move.entered)})"


def _short(name: str) -> str:
    return name.removeprefix("@deepseek-ai/")
