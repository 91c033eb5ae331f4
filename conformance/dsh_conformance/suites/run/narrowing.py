"""Keeps of a comparison what concerns one plugin."""

import re

from msgspec.structs import replace

from dsh_conformance.plugins.uses import Uses
from dsh_conformance.report.model import Comparison, ContractChange, SurfaceChange

_LOG_READERS = {"sessionPersistence", "sessionQuery"}
_QUOTED_NAME = re.compile(r"`(?:[\w$]+\.)*([\w$/-]+)(\(?)[^`]*`")


def narrowed(comparison: Comparison, uses: Uses, plugin: str) -> Comparison:
    contracts = [each for each in comparison.contracts if _concerns(each, uses)]
    surface = [_used_part(change, uses) for change in comparison.surface]
    notes = [*comparison.notes, f"Only what the code of {plugin} names is shown."]
    if others := [c.id for c in comparison.contracts if c.breaks and c not in contracts]:
        notes.append(f"`check` can tell whether it also depends on {', '.join(others)}.")
    return replace(
        comparison,
        contracts=contracts,
        surface=[change for change in surface if change.removed or change.added],
        moved=[move for move in comparison.moved if _is_named(move.facet, move.name, uses)],
        sequences=[],
        notes=notes,
    )


def _concerns(change: ContractChange, uses: Uses) -> bool:
    """By the names in its promise. One that could not be judged stays, lest that pass unseen."""
    quoted = _QUOTED_NAME.findall(change.promise)
    is_named = any(name in (uses.reads if call else uses.strings) for name, call in quoted)
    return (is_named and change.breaks) or change.change == "unjudged"


def _used_part(change: SurfaceChange, uses: Uses) -> SurfaceChange:
    def used(names: list[str]) -> list[str]:
        return [name for name in names if _is_used(change, name, uses)]

    removed = used(change.removed)
    return replace(
        change,
        removed=removed,
        added=used(change.added),
        private=used(change.private),
        replacements={name: new for name, new in change.replacements.items() if name in removed},
    )


def _is_used(change: SurfaceChange, name: str, uses: Uses) -> bool:
    """An object's type is not known, so a public member counts on whichever it is read."""
    owner, read_from = change.owner, uses.reads.get(name, set())
    if name in change.private:
        return owner.lower() in map(str.lower, read_from)
    match change.facet:
        case "exports":
            taken = uses.imports.get(owner, set())
            return name in taken or ("*" in taken and bool(read_from))
        case "client-exports":
            return bool(read_from) and any(each.startswith(owner) for each in uses.imports)
        case "client-modules":
            return name in uses.imports or f"{name}/client" in uses.imports
        case "client-slot-kinds":
            return owner in uses.strings
        case "context-members":
            return bool(read_from)
        case "class-members":
            return bool(read_from - {"ctx"})
        case "service-members":
            return bool(read_from - {"ctx"}) and uses.has_service(owner)
        case "event-fields" | "session-event-fields" | "chunk-fields":
            return bool(read_from) and owner in uses.strings
        case "log-format":
            return any(map(uses.has_service, _LOG_READERS))
        case _:
            return _is_named(change.facet, name, uses)


def _is_named(facet: str, name: str, uses: Uses) -> bool:
    if facet == "rows":
        return name in uses.patched
    if facet == "wire":
        return False  # it lies between the host's adapter and the model
    return name in uses.strings or (facet.endswith("services") and uses.has_service(name))
