"""Checks one of the user's plugins by itself, in a copy of the user's profile."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial

from dsh_conformance.engine.job import CellWork
from dsh_conformance.launch.boot import ProfileName
from dsh_conformance.launch.harness import Harness
from dsh_conformance.plugins import installing
from dsh_conformance.plugins.plugin import Plugin
from dsh_conformance.suites.plugin import names
from dsh_conformance.suites.plugin.config import Config
from dsh_conformance.suites.plugin.evidence import missing_services
from dsh_conformance.suites.plugin.homes import Homes
from dsh_conformance.suites.plugin.play import PluginScenarios
from dsh_conformance.suites.plugin.rules.declare import PluginRule
from dsh_conformance.suites.plugin.suite import RULES, PluginSuite
from dsh_conformance.suites.upgrade.copies import ProfileCopy
from dsh_conformance.toolchain.settings import Settings

_FOR_AUTHORS = (
    *("package.is-built", "package.holds-what-it-reads", "habits.", "life.switches", "life.can-be"),
    *("process.exits", "process.leaves-no-child", "process.does-not-flood"),
    *("session.reopens-without", "upgrade.session-reopens", "upgrade.plugin-still-loads"),
    "api.does-as-much",
)
"""The beginnings of the ids of the rules that do not decide whether a plugin works for its user."""


class UserSuite(PluginSuite):
    def rules(self) -> Sequence[PluginRule]:
        return [rule for rule in RULES if not rule.id.startswith(_FOR_AUTHORS)]


@dataclass(frozen=True)
class Alone:
    copy: ProfileCopy
    gated: Mapping[str, str]
    """What this host's version gate said of each plugin that it refuses."""
    with_browser: bool
    needs_pnpm = True

    def play(
        self, cells: list[CellWork], plugins: Mapping[str, Plugin], settings: Settings
    ) -> None:
        """One that waits for a service is tried again among the others, which may provide it."""
        (plugin,) = plugins.values()
        config = Config(profile=self.copy.kind, browser=self.with_browser)
        homes = partial(_CopiedHomes, copy=self.copy, refusal=self.gated.get(plugin.name))
        PluginScenarios(config, homes).play(cells, plugins, settings)
        alone = cells[0].traces
        for others in self._possible_providers(plugin, missing_services(alone.get(names.TOUR))):
            cells[0].traces = {}
            PluginScenarios(config, partial(homes, others=others)).play(cells, plugins, settings)
            among = cells[0].traces.get(names.TOUR)
            if among and among.first("host/ready") and not missing_services(among):
                cells[0].keep(alone[names.TOUR].named(WITHOUT_THE_OTHERS))
                return
        cells[0].traces = alone

    def _possible_providers(self, plugin: Plugin, services: Sequence[str]) -> list[tuple[str, ...]]:
        """First those that name one of the services, since any other may be broken itself."""
        if plugin.tarball or not services:
            return []
        others = {name: each for name, each in self.copy.members.items() if name != plugin.name}
        likely = tuple(name for name, each in others.items() if any(map(each.mentions, services)))
        return [each for each in dict.fromkeys([likely, tuple(others)]) if each]


WITHOUT_THE_OTHERS = "without-the-others"
"""The trace that shows that a plugin needs another of the user's."""


@dataclass(frozen=True, kw_only=True)
class _CopiedHomes(Homes):
    copy: ProfileCopy
    refusal: str | None
    others: Sequence[str] = ()
    tries_removal = False

    @property
    def circumstances(self) -> tuple[object, ...]:
        # The code of the user's other plugins may change without its version, so that is not kept.
        others = str(self.copy.root) if self.others else None
        return *super().circumstances, self.copy.fingerprint(self.others), others

    def new(self, name: str, profile: ProfileName, *, for_a_page: bool = False) -> Harness:
        harness = super().new(name, profile, for_a_page=for_a_page)
        self.copy.furnish(harness)
        return harness

    def add_companions(self, harness: Harness) -> None:
        self.copy.fill(harness, self.others)

    def add_subject(self, harness: Harness) -> None:
        plugin = self.plugin
        if plugin.tarball:  # a later version, from the registry
            harness.add_subject(plugin)
            return self.copy.write_patch(harness, [plugin.name])
        self.copy.fill(harness, [*self.others, plugin.name])
        harness.add_subject(plugin)
        if self.refusal:
            harness.note("install/gated", plugin=plugin.name, error=self.refusal)
            command = partial(harness.bed.launcher.plugin_command, self.copy.kind)
            installing.exempt(plugin, harness.bed.cell.dsh, command)
        harness.note("install/done", plugin=plugin.name, rows=plugin.rows, hostCopies=[])
