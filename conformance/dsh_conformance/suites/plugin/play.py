"""Plays a check on one host, and its upgrade to the next."""

import shutil
from collections.abc import Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import msgspec

from dsh_conformance.console import tell
from dsh_conformance.engine.job import CellWork
from dsh_conformance.errors import ScenarioError
from dsh_conformance.launch.boot import ProfileName
from dsh_conformance.launch.harness import Harness
from dsh_conformance.launch.testbed import open_testbed
from dsh_conformance.plugins.plugin import Plugin
from dsh_conformance.protocol.trace import Trace
from dsh_conformance.suites import history
from dsh_conformance.suites.plugin import control, names, notes, own_scenarios, tour
from dsh_conformance.suites.plugin.config import Config, Scenario
from dsh_conformance.suites.plugin.evidence import missing_services
from dsh_conformance.suites.plugin.stalls import stalls_by_trace
from dsh_conformance.toolchain.cell import Cell
from dsh_conformance.toolchain.confinement import confinement_for
from dsh_conformance.toolchain.settings import Settings

_SUBJECT = "subject"
_OF_THE_NEWER_HOST = (names.UPGRADE, names.UPGRADE_CONTROL)


def by_role(subject: Plugin, companions: Sequence[Plugin]) -> dict[str, Plugin]:
    return {_SUBJECT: subject} | {f"companion-{n}": each for n, each in enumerate(companions)}


@dataclass(frozen=True)
class PluginScenarios:
    config: Config
    needs_pnpm = True

    def play(
        self, cells: list[CellWork], plugins: Mapping[str, Plugin], settings: Settings
    ) -> None:
        """What stalls is tried again, since the machine can cause that as well as the plugin can."""
        new_try = partial(_Try, cells, plugins, self.config, settings)
        last = first = new_try(reuses_control=True)
        try:
            first.play()
            if stalled := stalls_by_trace(first.traces):
                tell(
                    f"Something stalled on DSH {cells[0].cell.dsh.version}; trying again beside a control ..."
                )
                last = new_try(reuses_control=False)
                last.play()
                again = stalls_by_trace(last.traces)
                if again.get(names.CONTROL) in (None, stalled.get(names.CONTROL)):
                    for name in (name for name in again if again[name] == stalled.get(name)):
                        last.keep(last.traces[name].with_record("scenario/repeated"))
        finally:
            for name, trace in last.traces.items():
                cells[1 if name in _OF_THE_NEWER_HOST else 0].keep(trace)


class _Try:
    def __init__(
        self,
        cells: list[CellWork],
        plugins: Mapping[str, Plugin],
        config: Config,
        settings: Settings,
        *,
        reuses_control: bool,
    ) -> None:
        self._work, *self._newer = cells
        self._plugin = plugins[_SUBJECT]
        self._companions = [plugin for role, plugin in plugins.items() if role != _SUBJECT]
        self._config, self._settings = config, settings
        self._confinement = confinement_for(settings, foreign_code=True).name
        self._reuses_control = reuses_control
        # The homes stay to the end: a session's workspace must outlive its first host.
        self._homes = ExitStack()
        self.traces: dict[str, Trace] = {}

    def keep(self, trace: Trace) -> bool:
        """Returns whether its scenario finished."""
        self.traces[trace.scenario] = trace
        return trace.is_finished

    def play(self) -> None:
        with self._homes:
            toured = self._in_the_right_profile()
            if toured and self._newer:
                self._upgrade(toured, self._newer[0].cell)

    def _in_the_right_profile(self) -> Harness | None:
        """Returns the harness, if its home now holds a session that this host can reopen."""
        declared = self._config.profile or ("web" if self._plugin.has_web_client else None)
        toured = self._in_profile(declared or "headless")
        if declared or not missing_services(self.traces.get(names.TOUR)):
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
        with ThreadPoolExecutor(2) as aside:
            harness = self._harness("check", profile)
            usual = aside.submit(self._control, profile, reuse=self._reuses_control)
            plain = aside.submit(self._booted_without_plugin, profile, harness.workspace)
            self.keep(tour.record(harness, names.INSTALL, partial(self._install, harness)))
            self.traces |= usual.result()
            baseline = self.traces[names.CONTROL]
            installed = self.traces[names.INSTALL].first("install/done", plugin=self._plugin.name)
            if not (baseline.is_finished and installed):
                return None
            for played in [
                aside.submit(self._own_scenario, harness, s) for s in self._config.scenario
            ]:
                self.keep(played.result())
            take = partial(tour.take, harness, baseline, self._config.skip)
            finished = self.keep(tour.record(harness, names.TOUR, take))
            self._work.overridden.update(harness.bed.overridden)
            if not plain.result().is_up:
                # The control may be a stored one, from before the host was damaged.
                self.traces |= self._control(profile, reuse=False)
            return harness if finished and self._reopen_both_ways(harness, plain, aside) else None

    def _harness(self, name: str, profile: ProfileName) -> Harness:
        bed = self._homes.enter_context(open_testbed(self._work.cell, self._settings, name))
        harness = Harness(bed, profile, history.REPLACEMENTS)
        harness.change_setup(variables={"DSH_HOME": None})  # as for most users: it is ~/.dsh
        harness.set_environment(self._config.env)
        harness.redactor.hide_secrets(self._config.config, "config")
        harness.redactor.hide_secrets([row.config for row in self._config.rows], "rows")
        tour.furnish(harness)
        return harness

    def _add_companions(self, harness: Harness) -> None:
        for companion in self._companions:
            if not (installation := harness.add_companion(companion)).is_installed:
                why = installation.refusal
                raise ScenarioError(f"the companion {companion.name} could not be installed: {why}")

    def _install(self, harness: Harness) -> None:
        plugin, config = self._plugin, self._config
        harness.note(
            "install/packed",
            plugin=plugin.name,
            profile=harness.setup.profile,
            rows=plugin.rows,
            changes=plugin.changes,
            disables=plugin.disables,
            patchProblem=plugin.patch_problem,
            bom=plugin.has_bom,
            unbuilt=plugin.unbuilt,
            confinement=self._confinement,
            scenarios=[scenario.name for scenario in config.scenario],
        )
        for kind, target in plugin.refused:
            harness.note("guard/refused", via=kind, address=target)
        for accepted in config.accept:
            harness.note("install/accepted", **msgspec.structs.asdict(accepted))
        self._add_companions(harness)
        harness.add_subject(plugin)
        if plugin.rows:
            harness.configure(config.config, config.row)

    def _control(self, profile: ProfileName, *, reuse: bool) -> dict[str, Trace]:
        config, allowed = self._config, self._settings.allow
        conditions = (profile, config.env, config.config, allowed, self._confinement)
        stored = control.StoredControl(self._work.cell, self._companions, *conditions)
        if reuse and (traces := stored.load()):
            return traces
        traces = control.play(self._harness("control", profile), self._add_companions)
        stored.offer(traces)
        return traces

    def _own_scenario(self, installed: Harness, scenario: Scenario) -> Trace:
        harness = self._harness(f"scenario {scenario.name}", installed.setup.profile)

        def play() -> None:
            harness.copy_plugins_of(installed)
            own_scenarios.play(harness, scenario)

        return tour.record(harness, names.of_scenario(scenario.name), play)

    def _booted_without_plugin(self, profile: ProfileName, workspace: Path) -> Harness:
        """It boots while the plugin is being installed. If it cannot, a control says why."""
        harness = self._harness("check without the plugin", profile)
        harness.bed.launcher.readable.append(workspace)  # that of the session which it will reopen
        with suppress(ScenarioError):
            self._add_companions(harness)
            harness.settle()
        return harness

    def _reopen_both_ways(
        self, harness: Harness, plain: Future[Harness], aside: ThreadPoolExecutor
    ) -> bool:
        other = plain.result()
        other.session_id = harness.session_id
        with suppress(FileNotFoundError):  # then there is nothing to reopen, which both will find
            theirs, ours = (each.bed.home.dsh / "sessions" for each in (harness, other))
            shutil.copytree(theirs, ours, symlinks=True, dirs_exist_ok=True)
        without = aside.submit(_reopened, other, names.REOPEN_WITHOUT)
        reopens = self.keep(_reopened(harness, names.REOPEN))
        self.keep(without.result())
        if reopens and _has_edited_a_patch(harness):
            self._remove_from_a_copy(harness)
        return reopens

    def _remove_from_a_copy(self, toured: Harness) -> None:
        """The home itself is still needed for the upgrade."""
        copy = self._harness("check after removal", toured.setup.profile)

        def play() -> None:
            theirs, ours = toured.bed.home, copy.bed.home
            shutil.copytree(theirs.dsh, ours.dsh, symlinks=True, dirs_exist_ok=True)
            copy.subject = msgspec.structs.replace(self._plugin, by_hand=[])
            copy.bed.launcher.holds_foreign_code = True
            # It is no download, so it cannot use the shared store that this file names.
            modules = ours.profile(copy.setup.profile) / "node_modules"
            if ours.holds(modules):
                (modules / ".modules.yaml").unlink(missing_ok=True)
            remove = ("plugin", "--profile", copy.setup.profile, "remove", self._plugin.name)
            if (
                copy.bed.launcher.dsh(
                    *remove, "--config.offline=true", command="plugin remove"
                ).code
                == 0
            ):
                copy.settle()
                copy.kill()
                notes.note_complaint(copy)

        self.keep(tour.record(copy, names.REMOVED, play))

    def _upgrade(self, toured: Harness, newer: Cell) -> None:
        """The newer host boots in the older one's home, as after a user's upgrade."""
        upgraded = _reopened(toured, names.UPGRADE, newer)
        if self.keep(upgraded) and upgraded.first("tour/turn", reason="completed"):
            return
        # Whether the newer host can take over any session of the older one, with the same companions.
        plain = self._harness("control of the upgrade", toured.setup.profile)
        tour.record(plain, "", partial(self._add_companions, plain))
        tour.record(plain, "", partial(tour.take, plain, None))
        self.keep(_reopened(plain, names.UPGRADE_CONTROL, newer))


def _has_edited_a_patch(harness: Harness) -> bool:
    """Only by a row that names it can a plugin that is gone still spoil a boot."""
    home, name = harness.bed.home, harness.subject.name if harness.subject else ""
    patches = (
        folder / "cordis.patch.yml" for folder in (home.dsh, home.profile(harness.setup.profile))
    )
    return any(home.holds(p) and p.is_file() and name.encode() in p.read_bytes() for p in patches)


def _reopened(harness: Harness, name: str, newer: Cell | None = None) -> Trace:
    def play() -> None:
        if newer:
            harness.note("upgrade/from", dsh=harness.version)
            harness.bed.switch_to(newer)
        tour.reopen(harness)
        if name == names.REOPEN:
            tour.switch_off_and_on(harness)
        harness.kill()
        notes.note_complaint(harness)

    return tour.record(harness, name, play)
