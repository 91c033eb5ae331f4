"""What worked for a plugin on one host or in a baseline, and is broken now."""

from collections.abc import Iterable, Iterator, Sequence

from dsh_conformance.console import counted
from dsh_conformance.report.model import CellReport, PluginChanges, Regression, Result
from dsh_conformance.report.nearest import nearest
from dsh_conformance.versions import order

_GATE = "package.passes-the-version-gate"


class Baseline:
    """The cells of an earlier check, by their plugin."""

    def __init__(self, cells: Iterable[CellReport]) -> None:
        self._cells: dict[str, list[CellReport]] = {}
        for cell in cells:
            for key in _keys(cell):
                self._cells.setdefault(key, []).append(cell)
        self.was_used = False

    def counterpart(self, cell: CellReport) -> CellReport | None:
        same_plugin = next((self._cells[key] for key in _keys(cell) if key in self._cells), [])
        ran = [each for each in same_plugin if each.status != "unsupported"]
        self.was_used |= bool(ran)
        return nearest(cell, ran)


def _keys(cell: CellReport) -> list[str]:
    """From the surest sign of being the same plugin to the weakest, which is its name."""
    subject = cell.subject or ""
    keys = {"spec": cell.spec, "subject": subject, "name": subject.rpartition("@")[0]}
    return [f"{kind} {key}" for kind, key in keys.items() if key]


def changes_of(cells: Sequence[CellReport], baseline: Baseline | None) -> PluginChanges:
    """The cells are those of one plugin."""
    changes = PluginChanges(against_baseline=baseline is not None)
    for cell in cells:
        stored = baseline.counterpart(cell) if baseline else None
        if cell.status == "error" and baseline and not (stored and stored.status == "error"):
            changes.unjudged.append(f"{cell.subject}, {cell.title}: {cell.reason}")
        old = stored if stored and stored.results else _on_the_previous_host(cell, cells)
        if old is None:
            continue
        changes.regressions += _regressions(old, cell)
        if old.status in ("fail", "gated") and cell.status == "pass":
            changes.mended.append(f"{cell.subject}, {cell.title}")
    return joined([changes])


def _on_the_previous_host(cell: CellReport, cells: Sequence[CellReport]) -> CellReport | None:
    # Of two builds of one version, the one that was named first counts as the older.
    alike = (c for c in cells if c.results and (c.node, c.platform) == (cell.node, cell.platform))
    previous = None
    for each in sorted(alike, key=lambda each: order(each.dsh)):
        if each is cell:
            return previous
        previous = each
    return None


def _regressions(old: CellReport, new: CellReport) -> Iterator[Regression]:
    before = {result.id: result for result in old.results}
    broken = [result for result in new.results if result.is_broken]
    found: dict[str, Result] = {}
    for result in broken:
        for cause in _new_causes(result, before.get(result.id), old):
            found.setdefault(cause, result)
    has_a_named_cause = any(result.lacks for result in found.values())
    for cause, result in found.items():
        # That the plugin does less here follows from the name that it misses.
        if not (has_a_named_cause and result.area == "upgrade" and not result.lacks):
            yield Regression(
                cause, str(new.subject), new.spec, old.title, new.title, result.id, result.message
            )


def _new_causes(now: Result, was: Result | None, old: CellReport) -> list[str]:
    if was and was.is_broken:
        return [_gone(name) for name in now.lacks if was.lacks and name not in was.lacks]
    held = was is not None and was.verdict in ("pass", "warn")
    if not (held or old.status in ("pass", "gated") or now.area == "upgrade"):
        return []  # it was not seen to work there
    if now.id == _GATE:
        return ["The version gate refuses it"]
    return list(map(_gone, now.lacks)) or [f"`{now.id}` is broken"]


def _gone(name: str) -> str:
    return f"`{name}` is gone"


def joined(parts: Sequence[PluginChanges]) -> PluginChanges:
    every = [regression for part in parts for regression in part.regressions]
    return PluginChanges(
        against_baseline=any(part.against_baseline for part in parts),
        regressions=[each for _, same in by_cause(every) for each in same],
        mended=[name for part in parts for name in part.mended],
        unjudged=[name for part in parts for name in part.unjudged],
    )


def by_cause(regressions: Iterable[Regression]) -> list[tuple[str, list[Regression]]]:
    """Each under a heading such as "`x` is gone: 41 plugins", with the commonest first."""
    groups: dict[str, list[Regression]] = {}
    for regression in regressions:
        groups.setdefault(regression.cause, []).append(regression)
    sizes = {cause: len(subjects_of(same)) for cause, same in groups.items()}
    return [
        (f"{cause}: {counted(sizes[cause], 'plugin')}", groups[cause])
        for cause in sorted(groups, key=lambda cause: (-sizes[cause], cause))
    ]


def subjects_of(regressions: Iterable[Regression]) -> list[str]:
    """Two specs may hold plugins with one name and version."""
    return list({(each.subject, each.spec): each.subject for each in regressions}.values())
