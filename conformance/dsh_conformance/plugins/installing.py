"""Installs a tarball with the host's own ``dsh plugin add``."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from dsh_conformance.errors import ScenarioError
from dsh_conformance.plugins.plugin import Plugin
from dsh_conformance.system.diagnosis import telling_line
from dsh_conformance.system.process import Process
from dsh_conformance.toolchain import sources
from dsh_conformance.toolchain.cell import Dsh
from dsh_conformance.toolchain.tools import UNREACHABLE

_NOT_THE_PLUGINS_FAULT = re.compile(
    rf"{UNREACHABLE.pattern}|META_FETCH_FAIL|FETCH_(5\d\d|429)|NO_OFFLINE_\w+|ENOSPC"
)
_SCRIPTS_REFUSAL = re.compile(r"ERR_PNPM_IGNORED_BUILDS\]? *(.*)")
_GATE_REFUSAL = re.compile(r"(?m)^dsh: installation rejected: (.*)")


@dataclass(frozen=True)
class Profile:
    """Where a plugin is installed."""

    dsh: Dsh
    directory: Path
    plugin_command: Callable[..., Process]
    """Runs ``dsh plugin`` for this profile with the given arguments, to its end."""


@dataclass(frozen=True)
class Installation:
    is_installed: bool
    refusal: str | None = None
    """Why the host would not take it. If it is installed all the same, that is by an exemption."""
    host_copies: tuple[str, ...] = ()
    """The host's packages of which it brought a second copy."""
    refused_scripts: str | None = None
    """What pnpm said, if it would not take the install scripts of the plugin or its dependencies."""


def install(plugin: Plugin, tarball: Path, profile: Profile) -> Installation:
    """If the version gate refuses the plugin, it is installed under an exemption."""
    earlier = _host_packages_in(profile)
    # As for a user, pnpm refuses every script that has not been approved, and runs none.
    complaint = _add(plugin, tarball, profile, "--config.ignore-scripts=false")
    if scripts := _SCRIPTS_REFUSAL.search(complaint or ""):
        # The host enables a bundle only when it first becomes a dependency.
        profile.plugin_command("remove", plugin.name)
        complaint = _add(plugin, tarball, profile)
    if complaint and not _GATE_REFUSAL.search(complaint):
        # Only what fails again can be cured by the exemption; a later host may word its refusal anew.
        complaint = _add(plugin, tarball, profile)
    refusal = None
    if complaint:
        gate = _GATE_REFUSAL.search(complaint)
        refusal = gate[1] if gate else telling_line(complaint)
        if not exempt(plugin, profile.dsh, profile.plugin_command) or _add(
            plugin, tarball, profile
        ):
            return Installation(is_installed=False, refusal=refusal)
    copies = _host_packages_in(profile) - earlier - set(plugin.packages)
    return Installation(True, refusal, tuple(sorted(copies)), scripts[1] if scripts else None)


def exempt(plugin: Plugin, dsh: Dsh, plugin_command: Callable[..., Process]) -> bool:
    """Has the version gate let the plugin through. Returns whether this host can do that."""
    return plugin_command(*exemption(plugin, dsh.version)).code == 0


def exemption(plugin: Plugin, version: str) -> list[str]:
    """The arguments of ``dsh plugin``."""
    exact = f"{plugin.name}@{plugin.version}"
    return ["allow-version", exact, "--dsh-version", version, "--accept-risk"]


def _add(
    plugin: Plugin, tarball: Path, profile: Profile, scripts: str = "--ignore-scripts"
) -> str | None:
    """Returns what the command said, if it failed."""
    added = profile.plugin_command("add", str(tarball), scripts)
    if added.code == 0:
        return None
    said = f"{added.stdout}\n{added.stderr}"
    was_ended = added.killed or (added.code or 0) < 0 or (added.code or 0) > 128
    if was_ended or _NOT_THE_PLUGINS_FAULT.search(said):
        raise ScenarioError(f"could not fetch what {plugin.name} depends on: {telling_line(said)}")
    return said


def _host_packages_in(profile: Profile) -> set[str]:
    scope = profile.directory / sources.SCOPE
    installed = {f"@deepseek-ai/{path.name}" for path in scope.glob("*") if not path.is_symlink()}
    return installed & set(sources.package_directories(profile.dsh)) if installed else set()
