"""Installs a tarball with the host's own ``dsh plugin add``."""

import re
from pathlib import Path

from dsh_conformance.check.config import is_reserved
from dsh_conformance.check.tarball import Packed
from dsh_conformance.errors import ScenarioError
from dsh_conformance.hosts import cache, npm, registry
from dsh_conformance.hosts.tools import UNREACHABLE
from dsh_conformance.launch import sources
from dsh_conformance.launch.diagnosis import telling_line
from dsh_conformance.launch.rig import Rig
from dsh_conformance.system.limits import Limits
from dsh_conformance.system.process import Process

INSTALL_SECONDS = 600
_NOT_THE_PLUGINS_FAULT = re.compile(
    rf"{UNREACHABLE.pattern}|META_FETCH_FAIL|FETCH_(5\d\d|429)|NO_OFFLINE_\w+|ENOSPC"
)
_GATE_REFUSAL = re.compile(r"(?m)^dsh: installation rejected: (.*)")


def install(rig: Rig, plugin: Packed, profile: str) -> bool:
    """Whether it is installed. If the version gate refuses it, it is installed under an exemption."""
    rig.holds_foreign_code = True
    rig.tarballs.append(Path(plugin.tarball))
    complaint = _add(rig, plugin, profile)
    if complaint and not _GATE_REFUSAL.search(complaint):
        # Only what fails again can be cured by the exemption; a later host may word its refusal anew.
        complaint = _add(rig, plugin, profile)
    if complaint:
        exempt = ("allow-version", f"{plugin.name}@{plugin.version}", "--accept-risk")
        exempted = _plugin_command(rig, profile, *exempt, "--dsh-version", rig.cell.dsh.version)
        gated = exempted.code == 0 and not _add(rig, plugin, profile)
        refusal = _GATE_REFUSAL.search(complaint)
        error = refusal[1] if refusal else telling_line(complaint)
        rig.note("install/gated" if gated else "install/failed", plugin=plugin.name, error=error)
        if not gated:
            return False
    rig.note("install/done", plugin=plugin.name, hostCopies=_host_copies(rig, plugin, profile))
    return True


def _add(rig: Rig, plugin: Packed, profile: str) -> str | None:
    """What the command said, if it failed."""
    added = _plugin_command(rig, profile, "add", plugin.tarball, "--ignore-scripts")
    if added.code == 0:
        return None
    said = f"{added.stdout}\n{added.stderr}"
    if added.killed or _NOT_THE_PLUGINS_FAULT.search(said):
        raise ScenarioError(f"could not fetch what {plugin.name} depends on: {telling_line(said)}")
    return said


def _plugin_command(rig: Rig, profile: str, *arguments: str) -> Process:
    """No code of the plugin's runs here, and pnpm must reach the user's registry: so no guard."""
    settings = {
        "store_dir": str(cache.scratch("pnpm-store")),
        "cache_dir": str(cache.scratch("pnpm-cache")),
        "package_import_method": "clone-or-copy",
        **npm.NO_SCRIPTS,
    }
    theirs = {n: v for n, v in registry.variables().items() if not is_reserved(n)}
    rig.redactor.hide_secrets(registry.tokens(), "env")
    variables = theirs | npm.as_variables(settings) | {"NODE_OPTIONS": ""}
    argv = rig.cell.command("plugin", "--profile", profile, *arguments)
    shared = tuple(map(cache.scratch, ("pnpm-store", "pnpm-cache")))
    for folder in shared:
        folder.mkdir(parents=True, exist_ok=True)
    download = Limits(write=shared, read=(*registry.files(), *rig.tarballs))
    process = rig.spawn(argv, variables=variables, download=download)
    process.wait(INSTALL_SECONDS)
    return process


def _host_copies(rig: Rig, plugin: Packed, profile: str) -> list[str]:
    """Host packages that the install put in the profile, but for those that the plugin loads as rows."""
    scope = rig.home.dsh / "profiles" / profile / sources.SCOPE
    installed = {f"@deepseek-ai/{path.name}" for path in scope.glob("*") if not path.is_symlink()}
    loaded = {plugin.name, *map(package_of, plugin.modules)}
    return (
        sorted((installed - loaded) & set(sources.package_directories(rig.cell.dsh)))
        if installed
        else []
    )


def package_of(specifier: str) -> str:
    return "/".join(specifier.split("/")[: 1 + specifier.startswith("@")])
