"""Every area, and the part of them that ``--only`` selects."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from difflib import get_close_matches

from dsh_conformance.engine.area import Area
from dsh_conformance.engine.evidence import Evidence
from dsh_conformance.engine.job import CellWork
from dsh_conformance.engine.play import play_scenarios
from dsh_conformance.engine.rule import Rule
from dsh_conformance.engine.scenario import Scenario
from dsh_conformance.errors import UsageError
from dsh_conformance.plugins.plugin import Plugin
from dsh_conformance.suites import memory, observer
from dsh_conformance.suites.api import (
    adapters,
    approval,
    commands,
    compaction,
    credentials,
    fs,
    lifecycle,
    prompt,
    settings,
    skills,
    subagents,
    tools,
    web,
)
from dsh_conformance.suites.host import (
    boot,
    browser,
    events,
    flush,
    llm,
    log,
    pre_step,
    runtime,
    steer,
    surface,
    tape,
    teardown,
)
from dsh_conformance.suites.memory.loading import PLUGIN_LOADS
from dsh_conformance.suites.run.snapshots import snapshot_rules
from dsh_conformance.toolchain.settings import Settings

_OF_THE_LOOP = (runtime, boot, pre_step, events, flush, llm, teardown, log, tape, steer)
_OF_THE_API = (
    tools,
    prompt,
    commands,
    web,
    settings,
    credentials,
    skills,
    adapters,
    approval,
    subagents,
    compaction,
    fs,
    lifecycle,
)
AREAS: list[Area] = [
    *(module.area for module in _OF_THE_LOOP),
    *(module.api.area for module in _OF_THE_API),
    browser.area,
    memory.area,
    observer.area,
]
CONTRACTS = {rule.id: rule for area in AREAS for rule in area.rules}
RULES = {rule.id: rule for area in AREAS for rule in (*area.rules, *snapshot_rules(area))}
"""In the order of a report: area by area, each one's snapshot last."""
SCENARIOS = {name: scenario for area in AREAS for name, scenario in area.scenarios.items()}
_TAKING_A_SUBJECT = {rule.id for area in AREAS if area.takes_subject for rule in area.rules}


_OPTIONAL = {rule.id for area in AREAS if area.is_optional for rule in area.rules}
USUAL_COUNT = len(RULES) - len(_OPTIONAL)


def is_chosen(only: Sequence[str], *, with_browser: bool = False) -> Callable[[str], bool]:
    def chosen(id_: str) -> bool:
        is_named = id_ in only or id_.partition(".")[0] in only
        return is_named or (with_browser if id_ in _OPTIONAL else not only)

    return chosen


def require_known(only: Sequence[str]) -> None:
    areas = [area.name for area in AREAS]
    for name in only:
        if name not in areas and name not in RULES:
            close = get_close_matches(name, [*areas, *RULES], n=1)
            hint = f"did you mean {close[0]}?" if close else f"areas: {', '.join(areas)}"
            raise UsageError(f"--only {name!r} is no area or contract; {hint}")


def rules_for(
    only: Sequence[str], *, has_subject: bool, with_browser: bool = False
) -> list[Rule[Evidence]]:
    """A report that names a subject always says whether that loads."""
    wanted = is_chosen(only, with_browser=with_browser)
    chosen = [r for r in RULES.values() if wanted(r.id) or (has_subject and r.id == PLUGIN_LOADS)]
    if not has_subject:
        return chosen
    return [replace(r, about="plugin") if r.id in _TAKING_A_SUBJECT else r for r in chosen]


@dataclass(frozen=True)
class AreaScenarios:
    """The scenarios that the chosen rules read."""

    only: tuple[str, ...]
    has_subject: bool = False
    with_browser: bool = False

    @property
    def rules(self) -> list[Rule[Evidence]]:
        return rules_for(self.only, has_subject=self.has_subject, with_browser=self.with_browser)

    @property
    def chosen(self) -> list[Scenario]:
        rules = self.rules
        read = [SCENARIOS[name] for name in dict.fromkeys(n for rule in rules for n in rule.traces)]
        return [*surface.SCENARIOS, *read] if not self.only or "boot" in self.only else read

    @property
    def needs_pnpm(self) -> bool:
        return any(scenario.needs_pnpm for scenario in self.chosen)

    def play(
        self, cells: list[CellWork], plugins: Mapping[str, Plugin], settings: Settings
    ) -> None:
        play_scenarios(cells[0], self.chosen, plugins, settings)
