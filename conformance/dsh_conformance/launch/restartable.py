"""A profile with plugins in it, whose host can be stopped and started again."""

import shutil
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any

from dsh_conformance.errors import DeadlineError, HostGoneError, UsageError
from dsh_conformance.launch.boot import Boot, ProfileName, start
from dsh_conformance.launch.host import EXIT_SECONDS, Host
from dsh_conformance.launch.testbed import InTestbed, Testbed
from dsh_conformance.plugins import installing
from dsh_conformance.plugins.installing import Installation
from dsh_conformance.plugins.plugin import Plugin
from dsh_conformance.protocol import actions, overlay
from dsh_conformance.protocol.launch import KnownPlugin, Watch
from dsh_conformance.protocol.overlay import Row


@dataclass(frozen=True)
class Setup:
    """How each boot is made."""

    profile: ProfileName = "headless"
    builds_browser_code: bool = True
    variables: Mapping[str, str | None] = field(default_factory=dict)
    has_sensors: bool = False
    """Whether the probe records how the subject behaves, as `check` needs."""
    replacements: Sequence[str] = ()
    launch_directory: Path | None = None
    """Where the host is started, if not in the workspace."""


class RestartableHost(InTestbed):
    def __init__(self, bed: Testbed, setup: Setup) -> None:
        super().__init__(bed)
        self.setup = setup
        self.subject: Plugin | None = None
        """The plugin that the probe watches."""
        self.companions: list[Plugin] = []
        self._configs: dict[str, Mapping[str, Any] | None] = {}
        self._host: Host | None = None

    def add_subject(self, plugin: Plugin) -> Installation:
        """An earlier subject stays, as a companion."""
        if self.subject:
            self.companions.append(self.subject)
        self.subject = plugin
        return self._install(plugin)

    def add_companion(self, plugin: Plugin) -> Installation:
        self.companions.append(plugin)
        return self._install(plugin)

    def configure(self, config: Mapping[str, Any] | None, row: str | None = None) -> None:
        """From the next boot on, this replaces the config of the subject's first row, or of that.

        With None the row has its own config again.
        """
        if not (self.subject and self.subject.rows):
            raise UsageError("the plugin inserts no row that could take the config")
        self._configs[row or self.subject.rows[0]] = None if config is None else dict(config)

    def copy_plugins_of(self, other: "RestartableHost") -> None:
        """Gives this home the other's profile as it was installed."""
        self.subject, self.companions = other.subject, list(other.companions)
        self._configs = dict(other._configs)
        self.bed.launcher.holds_foreign_code = other.bed.launcher.holds_foreign_code
        theirs, ours = (each.bed.home.profile(self.setup.profile) for each in (other, self))
        shutil.copytree(theirs, ours, symlinks=True)

    def change_setup(self, **changes: Any) -> None:
        self.setup = replace(self.setup, **changes)

    @property
    def host(self) -> Host:
        """It boots when it is first needed, and again after it was stopped."""
        if self._host is None:
            self._host = self.another_host()
        return self._host

    @property
    def is_up(self) -> bool:
        return self._host is not None and self._host.process.alive

    def another_host(self) -> Host:
        """Boots a second host in the same home."""
        plugins = [*self.companions, *filter(None, [self.subject])]
        rows: list[Row] = [overlay.ATTACH_SENSORS] if self.setup.has_sensors else []
        # Ours import nothing of the host's, so they load from where they are, as the probes do.
        rows += [overlay.insert(p.rows[0], f"{p.bundled}/index.js") for p in plugins if p.bundled]
        rows += [{"insert": plugin.by_hand} for plugin in plugins if plugin.by_hand]
        rows += [
            {"id": row, "config": config}
            for row, config in self._configs.items()
            if config is not None
        ]
        watch = Watch(
            subject=_folders([self.subject] if self.subject else []),
            companions=_folders(self.companions),
            rows=self.subject.rows if self.subject else [],
            replacements=list(self.setup.replacements),
        )
        boot = Boot(
            rows=rows,
            profile=self.setup.profile,
            builds_browser_code=self.setup.builds_browser_code,
            variables=self.setup.variables,
            watch=watch,
            cwd=self.setup.launch_directory,
        )
        return start(self.bed, boot)

    def stop(self) -> None:
        """Lets the host end as a headless run does."""
        if host := self._host:
            with suppress(HostGoneError, DeadlineError):
                if self.setup.has_sensors:
                    host.call(actions.WatchReport())
                host.call(actions.HostExit())
                host.call(actions.Detach())
                if not host.process.ends_within(EXIT_SECONDS):
                    alive = host.call(actions.WatchWhatIsAlive())
                    self.note("process/lingering", resources=alive.resources, at=alive.at)
        self.kill()

    def stop_with(self, signal: str) -> None:
        self.host.end_by_signal(signal)
        self.wait_exit()

    def wait_exit(self) -> None:
        """Waits for a host that is about to end by itself."""
        if host := self._let_go():
            host.wait_exit()

    def kill(self) -> None:
        if host := self._let_go():
            host.process.end()
            self.bed.launcher.wait_exit(host.process)

    def _let_go(self) -> Host | None:
        host, self._host = self._host, None
        return host

    def _install(self, plugin: Plugin) -> Installation:
        if plugin.tarball is None:
            return Installation(is_installed=True)
        launcher, name = self.bed.launcher, self.setup.profile
        launcher.holds_foreign_code = True
        # pnpm reads it again at every later install, and takes some characters of a path for a spec.
        tarball = self.bed.home.root / f"plugin-{len(launcher.processes)}.tar.gz"
        shutil.copyfile(Path(plugin.tarball), tarball)
        command = partial(launcher.plugin_command, name)
        profile = installing.Profile(self.bed.cell.dsh, self.bed.home.profile(name), command)
        done = installing.install(plugin, tarball, profile)
        if not done.is_installed:
            self.note("install/failed", plugin=plugin.name, error=done.refusal)
            return done
        if done.refused_scripts:
            self.note("install/scripts-refused", plugin=plugin.name, error=done.refused_scripts)
        if done.refusal:
            self.note("install/gated", plugin=plugin.name, error=done.refusal)
        self.note("install/done", plugin=plugin.name, rows=plugin.rows, hostCopies=done.host_copies)
        return done


def _folders(plugins: Sequence[Plugin]) -> list[KnownPlugin]:
    ours = [KnownPlugin(each.name, f"/{each.bundled}/") for each in plugins if each.bundled]
    ours += [KnownPlugin(each.name, each.folder) for each in plugins if each.folder]
    installed = (each for each in plugins if not each.bundled and not each.folder)
    # A row may load one of the host's packages, whose code the host's own rows run too.
    return ours + [
        KnownPlugin(plugin.name, f"/node_modules/{name}/")
        for plugin in installed
        for name in plugin.packages
        if name == plugin.name or not name.startswith("@deepseek-ai/")
    ]
