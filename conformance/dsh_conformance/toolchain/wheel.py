"""DSH from its makers' wheel: the executable, and the tree of packages inside it."""

import os
import re
import sys
import zipfile
from contextlib import suppress
from pathlib import Path

import msgspec

from dsh_conformance.bundled import bundled
from dsh_conformance.errors import InstallError, UsageError
from dsh_conformance.model import ScriptedModel
from dsh_conformance.protocol import overlay
from dsh_conformance.protocol.launch import home_variables
from dsh_conformance.system.diagnosis import ending
from dsh_conformance.system.folders import Throwaway
from dsh_conformance.system.limits import Limits
from dsh_conformance.system.process import Process
from dsh_conformance.toolchain import cache, tree
from dsh_conformance.toolchain.cell import Dsh
from dsh_conformance.toolchain.confinement import confinement_for
from dsh_conformance.toolchain.settings import Settings
from dsh_conformance.toolchain.tools import run_tool
from dsh_conformance.versions import canonical, known, order

DISTRIBUTION = "deepseek-harness-runtime-bin"
_RUNTIME = "deepseek_harness_runtime/runtime"
_EXPORT_SECONDS = 300


def releases() -> list[str]:
    """The versions whose wheel has the dsh command and fits this machine."""
    listing = _pip("list DSH's wheels", Path.cwd(), "index", "versions", "--pre", DISTRIBUTION)
    available = re.search(r"^Available versions: (.*)$", listing, re.MULTILINE)
    versions = map(canonical, available[1].split(", ") if available else [])
    return [version for version in versions if version and may_exist(version)]


def may_exist(version: str) -> bool:
    return order(version) >= order(known().first_wheel)


def install(version: str) -> Dsh:
    if not may_exist(version):
        raise UsageError(f"no wheel of DSH {version} has the dsh command; use npm:{version}")

    def build(draft: Path, workspace: Path) -> None:
        with zipfile.ZipFile(_download(version, workspace)) as archive:
            for member in archive.infolist():
                if member.filename.startswith(f"{_RUNTIME}/"):
                    Path(archive.extract(member, draft)).chmod(0o755)
        _export_tree(version, draft)

    title, proof = f"DSH {version} from its wheel", f"tree/{tree.MANIFEST}"
    entry = cache.ensure("dsh", f"pypi-{version}", title=title, proof=proof, build=build)
    return msgspec.structs.replace(
        tree.read(entry / "tree", "pypi"),
        executable=str(_executable(entry)),
        executable_node=(entry / "node-version").read_text(),
    )


def _download(version: str, workspace: Path) -> Path:
    requirement = f"{DISTRIBUTION}=={order(version)}"
    options = ["--no-deps", "--only-binary=:all:", "--dest", str(workspace)]
    try:
        _pip(f"download the wheel of DSH {version}", workspace, "download", *options, requirement)
    except InstallError:
        with suppress(InstallError):
            if version not in (listed := releases()):
                newest = ", ".join(listed[:5])
                raise UsageError(f"PyPI has no DSH {version}; it has {newest}") from None
        raise
    return next(workspace.glob("*.whl"))


def _executable(entry: Path) -> Path:
    # Its helpers have the same name with a suffix.
    found = sorted((entry / _RUNTIME).glob("deepseek-harness-sdk-runtime-*"))
    if not found:
        raise InstallError("the wheel holds no executable")
    return found[0]


def _export_tree(version: str, draft: Path) -> None:
    """Boots the executable with a plugin that copies its packages out, and then ends it."""
    export = overlay.insert("export", "probes/plugins/export-tree.mjs", destination=str(draft))
    confinement = confinement_for(Settings(), foreign_code=False)
    with Throwaway() as home, ScriptedModel() as model:
        arguments = overlay.arguments(
            "headless", [*overlay.OVERRIDES, export], home / "overlay.yml"
        )
        variables = home_variables(home, home) | {
            "PATH": os.defpath,
            "DEEPSEEK_BASE_URL": model.url,
        }
        limits = Limits(write=(home, draft), read=(bundled("probes"),))
        argv = [str(_executable(draft)), *arguments, "unused"]
        with Process(argv, variables, home, confinement, limits) as process:
            process.wait(_EXPORT_SECONDS)
    if not (draft / "node-version").exists():
        raise InstallError(f"could not unpack DSH {version}: its executable {ending(process)}")


def _pip(purpose: str, cwd: Path, *arguments: str) -> str:
    quiet = ["--no-cache-dir", "--no-input", "--disable-pip-version-check"]
    return run_tool(purpose, sys.executable, "-P", "-m", "pip", *arguments, *quiet, cwd=cwd)
