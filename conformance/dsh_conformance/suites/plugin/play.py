"""Plays a check on one host, and its upgrade to the next."""

from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial

from dsh_conformance.console import tell
from dsh_conformance.engine.job import CellWork
from dsh_conformance.launch.boot import ProfileName
from dsh_conformance.launch.harness import Harness
from dsh_conformance.plugins.plugin import Plugin
from dsh_conformance.protocol.trace import Trace
from dsh_conformance.suites.plugin import afterwards, names, own_scenarios, tour
from dsh_conformance.suites.plugin.browser import tour as page_tour
from dsh_conformance.suites.plugin.config import Config, Scenario
from dsh_conformance.suites.plugin.evidence import missing_services
from dsh_conformance.suites.plugin.homes import Homes
from dsh_conformance.suites.plugin.stalls import stalls_by_trace
from dsh_conformance.toolchain.cell import Cell
from dsh_conformance.toolchain.settings import Settings

_SUBJECT = "subject"
_OF_THE_NEWER_HOST = (names.UPGRADE, names.UPGRADE_CONTROL)
_CONTROLS = (names.CONTROL, names.PAGE_CONTROL, names.in_second_profile(names.CONTROL))


def by_role(subject: Plugin, companions: Sequence[Plugin]) -> dict[str, Plugin]:
    return {_SUBJECT: subject} | {f"companion-{n}": each for n, each in enumerate(companions)}


@dataclass(frozen=True)
class PluginScenarios:
    config: Config
    homes: Callable[[Cell, Plugin, Sequence[Plugin], Config, Settings], Homes] = Homes
    needs_pnpm = True

    def play(
        self, cells: list[CellWork], plugins: Mapping[str, Plugin], settings: Settings
    ) -> None:
        """What stalls is tried again, since the machine can cause that as well as the plugin can."""
        companions = [plugin for role, plugin in plugins.items() if role != _SUBJECT]
        homes = partial(
            self.homes, cells[0].cell, plugins[_SUBJECT], companions, self.config, settings
        )
        last = first = _Try(cells, homes(), reuses_control=True)
        try:
            first.play()
            if stalled := stalls_by_trace(first.traces):
                version = cells[0].cell.dsh.version
                tell(f"Something stalled on DSH {version}; trying again beside a control ...")
                last = _Try(cells, homes(), reuses_control=False)
                last.play()
                again = stalls_by_trace(last.traces)
                if all(again.get(name) in (None, stalled.get(name)) for name in _CONTROLS):
                    for name in (name for name in again if again[name] == stalled.get(name)):
                        last.keep(last.traces[name].with_record("scenario/repeated"))
        finally:
            for name, trace in last.traces.items():
                cells[1 if name in _OF_THE_NEWER_HOST else 0].keep(trace)


class _Try:
    def __init__(self, cells: list[CellWork], homes: Homes, *, reuses_control: bool) -> None:
        self._work, *self._newer = cells
        self._homes = homes
        self._reuses_control = reuses_control
        self.traces: dict[str, Trace] = {}

    def keep(self, *traces: Trace) -> None:
        self.traces.update((trace.scenario, trace) for trace in traces)

    def play(self) -> None:
        with self._homes.opened, ThreadPoolExecutor(1) as aside:
            first, *others = self._homes.meant_for
            second = aside.submit(self._only_the_tour, others[0]) if others else None
            toured = self._in_the_right_profile(first, may_move=others == ["web"])
            if second is None and self._may_serve_headless_too(first):
                second = aside.submit(self._only_the_tour, "headless")
            if toured and self._newer:
                self.keep(*afterwards.upgrade(self._homes, toured, self._newer[0].cell))
            if second and names.HEADLESS_TOUR not in self.traces:
                self.keep(*(t.named(names.in_second_profile(t.scenario)) for t in second.result()))

    def _may_serve_headless_too(self, first: ProfileName) -> bool:
        """A plugin for the web has nothing to do in a headless run, unless it has tools."""
        toured = self.traces.get(names.TOUR, Trace(""))
        return (
            first == "web" and not self._homes.config.profile and bool(toured.first("watch/tool"))
        )

    def _in_the_right_profile(self, profile: ProfileName, *, may_move: bool) -> Harness | None:
        """Returns the harness, if its home now holds a session that this host can reopen."""
        toured = self._in_profile(profile)
        if not may_move or not missing_services(self.traces.get(names.TOUR)):
            return toured
        # Only where the web profile has what it waits for is the check worth repeating there.
        headless, self.traces = self.traces, {}
        toured = self._in_profile("web")
        in_web = self.traces.get(names.TOUR)
        if in_web and in_web.first("host/ready") and not missing_services(in_web):
            self.keep(headless[names.TOUR].named(names.HEADLESS_TOUR))
            return toured
        self.traces = headless
        return None

    def _in_profile(self, profile: ProfileName) -> Harness | None:
        homes = self._homes
        with ThreadPoolExecutor(2) as aside:
            harness = homes.new("check", profile)
            booting = aside.submit(
                afterwards.booted_without_plugin, homes, profile, harness.workspace
            )
            if not self._prepare(harness, self.traces):
                return None
            page = (
                aside.submit(self._page_tour, self._copy_of(harness))
                if homes.opens_the_page
                else None
            )
            own = [aside.submit(self._own_scenario, harness, s) for s in homes.scenarios]
            self.keep(*(played.result() for played in own))
            self.keep(self._tour(harness, self.traces))
            self._work.overridden.update(harness.bed.overridden)
            if (plain := booting.result()) and not plain.is_up:
                # The control may be a stored one, from before the host was damaged.
                self.traces |= homes.control(profile, reuse=False)
            if self.traces[names.TOUR].is_finished:
                self.keep(*afterwards.reopen(homes, harness, plain))
            self.keep(*(page.result() if page else ()))
        return harness if self.traces.get(names.REOPEN, Trace("")).is_finished else None

    def _copy_of(self, installed: Harness) -> Harness:
        copy = self._homes.new("check of the page", "web", for_a_page=True)
        copy.copy_plugins_of(installed)
        return copy

    def _page_tour(self, harness: Harness) -> list[Trace]:
        (control,) = self._homes.page_control(reuse=self._reuses_control).values()
        if not control.is_finished:
            return [control]
        return [control, page_tour.record(harness, names.PAGE, self._homes.config)]

    def _only_the_tour(self, profile: ProfileName) -> list[Trace]:
        harness, traces = self._homes.new(f"check in {profile}", profile), dict[str, Trace]()
        if self._prepare(harness, traces):
            traces[names.TOUR] = self._tour(harness, traces)
        return list(traces.values())

    def _prepare(self, harness: Harness, traces: dict[str, Trace]) -> bool:
        """Adds the traces of the install and the control. Returns whether the tour can begin."""
        homes, profile = self._homes, harness.setup.profile
        with ThreadPoolExecutor(1) as aside:
            usual = aside.submit(homes.control, profile, reuse=self._reuses_control)
            installed = tour.record(harness, names.INSTALL, partial(homes.install, harness))
            traces |= {names.INSTALL: installed, **usual.result()}
        is_installed = installed.first("install/done", plugin=homes.plugin.name) is not None
        return is_installed and traces[names.CONTROL].is_finished

    def _tour(self, harness: Harness, traces: Mapping[str, Trace]) -> Trace:
        take = partial(tour.take, harness, traces[names.CONTROL], self._homes.config.skip)
        return tour.record(harness, names.TOUR, take)

    def _own_scenario(self, installed: Harness, scenario: Scenario) -> Trace:
        name, profile = f"scenario {scenario.name}", installed.setup.profile
        harness = self._homes.new(name, profile, for_a_page=scenario.uses_the_page)
        return own_scenarios.record(harness, installed, scenario)
