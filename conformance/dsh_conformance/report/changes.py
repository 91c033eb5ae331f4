"""A comparison as headed lists, breaks first, for any renderer to lay out."""

from collections.abc import Iterator
from dataclasses import dataclass

import msgspec

from dsh_conformance.report.model import Comparison
from dsh_conformance.report.summary import FACETS

_CONTRACT_HEADINGS = {
    "newly-fails": "Contracts that newly fail",
    "vanished": "Contracts that vanished",
    "unjudged": "Contracts that could not be judged",
    "newly-passes": "Contracts that newly pass",
}
_SINGLE_VALUED = ("log-format", "wire")
_LINES_OF_REMOVALS = {"events": 4, "class-members": 4, "service-members": 10}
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


def sections(comparison: Comparison) -> list[Section]:
    found = [*_contract_sections(comparison), *_surface_sections(comparison)]
    found.append(Section("Sequences", False, comparison.sequences, inline=False))
    return sorted((s for s in found if s.items), key=lambda section: not section.breaks)


def distinct(comparisons: list[Comparison]) -> list[tuple[str, Comparison]]:
    """Each different outcome once, titled with the pairs of cells that share it."""
    groups: dict[bytes, tuple[list[str], Comparison]] = {}
    for each in comparisons:
        key = msgspec.json.encode(msgspec.structs.replace(each, old="", new=""))
        title = each.new if each.old == each.new else f"{each.old} → {each.new}"
        groups.setdefault(key, ([], each))[0].append(title)
    return [("; ".join(titles), comparison) for titles, comparison in groups.values()]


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
        removed = [_qualified(c.owner, name) for c in changes for name in c.removed]
        added = [_qualified(c.owner, name) for c in changes for name in c.added]
        yield Section(f"Removed {title}", True, removed, lines=_LINES_OF_REMOVALS.get(facet, 2))
        warning = " (a plugin's own can collide)" if facet in _CAN_COLLIDE else ""
        yield Section(f"Added {title}{warning}", False, added, lines=1)


def _qualified(owner: str, name: str) -> str:
    return (f"{owner}.{name}" if owner else name).removeprefix("@deepseek-ai/")
