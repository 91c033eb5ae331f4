"""The throwaway homes of one try at a check, with the plugin, its companions or neither in them."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from functools import partial
from typing import ClassVar

import msgspec

from dsh_conformance.engine.job import trouble_trace
from dsh_conformance.errors import InstallError, ScenarioError
from dsh_conformance.launch.boot import ProfileName
from dsh_conformance.launch.harness import Harness
from dsh_conformance.launch.page_canary import add_page_canary
from dsh_conformance.launch.testbed import open_testbed
from dsh_conformance.plugins.plugin import Plugin
from dsh_conformance.protocol.trace import Trace
from dsh_conformance.suites import history
from dsh_conformance.suites.plugin import control, names, tour
from dsh_conformance.suites.plugin.browser import tour as page_tour
from dsh_conformance.suites.plugin.config import Config, Scenario
from dsh_conformance.toolchain import browser
from dsh_conformance.toolchain.cell import Cell
from dsh_conformance.toolchain.confinement import confinement_for
from dsh_conformance.toolchain.settings import Settings


@dataclass(frozen=True)
class Homes:
    cell: Cell
    plugin: Plugin
    companions: Sequence[Plugin]
    config: Config
    settings: Settings
    opened: ExitStack = field(default_factory=ExitStack)
    """The homes stay to the end: a session's workspace must outlive its first host."""

    tries_removal: ClassVar[bool] = True
    """Whether the check goes on to a home without the plugin."""

    @property
    def meant_for(self) -> list[ProfileName]:
        chosen = [self.config.profile] if self.config.profile else self.plugin.meant_for
        return msgspec.convert(chosen, list[ProfileName])

    @property
    def opens_the_page(self) -> bool:
        return self.plugin.has_web_client and self.config.browser and self.meant_for[0] == "web"

    @property
    def scenarios(self) -> list[Scenario]:
        """Those of its config that can be played."""
        return [
            each for each in self.config.scenario if self.config.browser or not each.uses_the_page
        ]

    def new(self, name: str, profile: ProfileName, *, for_a_page: bool = False) -> Harness:
        bed = self.opened.enter_context(open_testbed(self.cell, self.settings, name))
        harness = Harness(bed, profile, history.newer_members())
        harness.change_setup(
            variables={"DSH_HOME": None},  # as for most users: it is ~/.dsh
            builds_browser_code=profile == "headless" or for_a_page or self._builds_browser_code,
        )
        harness.set_environment(self.config.env)
        harness.redactor.hide_secrets(self.config.config, "config")
        harness.redactor.hide_secrets([row.config for row in self.config.rows], "rows")
        tour.furnish(harness)
        return harness

    def add_companions(self, harness: Harness) -> None:
        for companion in self.companions:
            if not (installation := harness.add_companion(companion)).is_installed:
                why = installation.refusal
                raise ScenarioError(f"the companion {companion.name} could not be installed: {why}")

    def install(self, harness: Harness) -> None:
        plugin, config = self.plugin, self.config
        harness.note(
            "install/packed",
            plugin=plugin.name,
            profile=harness.setup.profile,
            meantFor=self.meant_for,
            hasClient=plugin.has_web_client,
            skipsClient=plugin.has_web_client and not self.opens_the_page,
            rows=plugin.rows,
            repeated=plugin.repeated,
            changes=plugin.changes,
            disables=plugin.disables,
            patchProblem=plugin.patch_problem,
            bom=plugin.has_bom,
            unbuilt=plugin.unbuilt,
            cloneIsUnbuilt=plugin.clone_is_unbuilt,
            confinement=self._confinement,
            scenarios=[scenario.name for scenario in self.scenarios],
        )
        for kind, target in plugin.refused:
            harness.note("guard/refused", via=kind, address=target)
        for accepted in config.accept:
            harness.note("install/accepted", **msgspec.structs.asdict(accepted))
        self.add_subject(harness)

    def add_subject(self, harness: Harness) -> None:
        self.add_companions(harness)
        harness.add_subject(self.plugin)
        if self.plugin.rows:
            harness.configure(self.config.config, self.config.row)

    def control(self, profile: ProfileName, *, reuse: bool) -> dict[str, Trace]:
        def play() -> dict[str, Trace]:
            return control.play(self.new("control", profile), self.add_companions)

        return self._stored_or(
            play, profile, profile == "web" and self._builds_browser_code, reuse=reuse
        )

    def page_control(self, *, reuse: bool) -> dict[str, Trace]:
        """The tour of the page with a canary in the plugin's place."""
        try:
            program = browser.install().resolve()
        except InstallError as error:
            return {names.PAGE_CONTROL: trouble_trace(str(error)).named(names.PAGE_CONTROL)}

        def play() -> dict[str, Trace]:
            harness = self.new("control of the page", "web", for_a_page=True)
            tour.record(harness, "", partial(self.add_companions, harness))
            add_page_canary(harness)
            played = page_tour.record(
                harness, names.PAGE_CONTROL, self.config, goes_everywhere=True
            )
            return {names.PAGE_CONTROL: played}

        return self._stored_or(play, str(program), program.stat().st_mtime_ns, reuse=reuse)

    def _stored_or(
        self, play: Callable[[], dict[str, Trace]], *conditions: object, reuse: bool
    ) -> dict[str, Trace]:
        stored = control.StoredControl(self.cell, self.companions, *conditions, *self.circumstances)
        if reuse and (traces := stored.load()):
            return traces
        traces = play()
        stored.offer(traces)
        return traces

    @property
    def circumstances(self) -> tuple[object, ...]:
        """What every control depends on, besides the host and the companions."""
        return self.config.env, self.config.config, self.settings.allow, self._confinement

    @property
    def _builds_browser_code(self) -> bool:
        """That is most of a boot of `web`, so it is left to the boot that serves the page."""
        has_no_such_boot = self.plugin.has_web_client and not self.opens_the_page
        return has_no_such_boot or any(
            p.uses_client_modules for p in (self.plugin, *self.companions)
        )

    @property
    def _confinement(self) -> str:
        return confinement_for(self.settings, foreign_code=True).name
