"""Installs a tarball with the host's own ``dsh plugin add``."""

import os
import re
from pathlib import Path

from dsh_conformance.check.packing import Packed
from dsh_conformance.errors import ScenarioError
from dsh_conformance.hosts import cache
from dsh_conformance.hosts.tools import UNREACHABLE
from dsh_conformance.launch import sources
from dsh_conformance.launch.diagnosis import telling_line
from dsh_conformance.launch.process import Process
from dsh_conformance.launch.rig import Rig

INSTALL_SECONDS = 600
_REGISTRY_SETTINGS = re.compile(
    r"(?i)npm_config_.*|(https?|no|all)_proxy|NODE_EXTRA_CA_CERTS|SSL_CERT_(FILE|DIR)"
)
_NOT_THE_PLUGINS_FAULT = re.compile(rf"{UNREACHABLE.pattern}|META_FETCH_FAIL|FETCH_5\d\d|ENOSPC")


def install(rig: Rig, plugin: Packed, profile: str) -> bool:
    """Whether it is installed. If the version gate refuses it, it is installed under an exemption."""
    add = ("add", plugin.tarball, "--ignore-scripts")
    added = _plugin_command(rig, profile, *add)
    said = f"{added.stdout}\n{added.stderr}"
    if added.code != 0:
        if added.killed or _NOT_THE_PLUGINS_FAULT.search(said):
            raise ScenarioError(
                f"could not fetch what {plugin.name} depends on: {telling_line(said)}"
            )
        exempt = ("allow-version", f"{plugin.name}@{plugin.version}", "--accept-risk")
        gated = (
            _plugin_command(rig, profile, *exempt, "--dsh-version", rig.cell.dsh.version).code == 0
            and _plugin_command(rig, profile, *add).code == 0
        )
        refusal = re.search(r"(?m)^dsh: installation rejected: (.*)", said)
        error = refusal[1] if refusal else telling_line(said)
        rig.note("install/gated" if gated else "install/failed", plugin=plugin.name, error=error)
        if not gated:
            return False
    rig.note("install/done", plugin=plugin.name, hostCopies=_host_copies(rig, plugin, profile))
    return True


def _plugin_command(rig: Rig, profile: str, *arguments: str) -> Process:
    """No code of the plugin's runs here, and pnpm must reach the user's registry: so no guard."""
    variables = {k: v for k, v in os.environ.items() if _REGISTRY_SETTINGS.fullmatch(k)}
    variables = {
        "npm_config_userconfig": str(Path.home() / ".npmrc"),
        **variables,
        "NODE_OPTIONS": "",
        "npm_config_store_dir": str(cache.scratch("pnpm-store")),
        "npm_config_cache_dir": str(cache.scratch("pnpm-cache")),
        "npm_config_package_import_method": "clone-or-copy",
        "npm_config_prefer_offline": "true",
        "npm_config_ignore_scripts": "true",
        "npm_config_fetch_retry_mintimeout": "1000",
        "npm_config_fetch_retry_maxtimeout": "5000",
    }
    argv = rig.cell.command("plugin", "--profile", profile, *arguments)
    process = rig.spawn(argv, variables=variables)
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
