"""DSH from its makers' wheel: the executable, and the tree of packages inside it."""

import os
import re
import shutil
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import msgspec

from dsh_conformance.bundled import bundled
from dsh_conformance.errors import InstallError, UsageError
from dsh_conformance.model import ScriptedModel
from dsh_conformance.protocol import overlay
from dsh_conformance.protocol.launch import home_variables
from dsh_conformance.system.confinement import Confinement
from dsh_conformance.system.diagnosis import ending
from dsh_conformance.system.folders import Throwaway
from dsh_conformance.system.limits import Limits, program_places
from dsh_conformance.system.process import Process
from dsh_conformance.toolchain import cache, sources, tree
from dsh_conformance.toolchain.cell import Dsh, DshSource
from dsh_conformance.toolchain.confinement import confinement_for
from dsh_conformance.toolchain.settings import Settings
from dsh_conformance.toolchain.tools import UNREACHABLE, NotListedError, ToolError, pip
from dsh_conformance.versions import canonical, known, order

DISTRIBUTION = "deepseek-harness-runtime-bin"
RUNTIME = "deepseek_harness_runtime/runtime"
_EXPORT_SECONDS = 300
_REPAIRS = "repairs"
_INDEX_FAILED = re.compile(r"Could not fetch URL \S+: (?!404)(.*) - skipping")


def releases() -> list[str]:
    """The versions whose wheel has the dsh command and fits this machine."""
    # pip ends alike when no wheel fits and when the index fails; only its debug lines tell which.
    purpose, arguments = "list DSH's wheels", ("index", "versions", "-vv", "--pre", DISTRIBUTION)
    try:
        listing = pip(purpose, Path.cwd(), *arguments, "--only-binary=:all:")
    except ToolError as error:
        if UNREACHABLE.search(error.output):
            raise
        if failed := _INDEX_FAILED.search(error.output):
            raise InstallError(f"could not {purpose}: {failed[1]}") from error
        if "No matching distribution found" not in error.output:
            raise
        return []
    available = re.search(r"^Available versions: (.*)$", listing, re.MULTILINE)
    versions = map(canonical, available[1].split(", ") if available else [])
    return [version for version in versions if version and may_exist(version)]


def latest() -> str | None:
    """The newest final release, else the newest candidate; an alpha only if there is no other."""

    def rank(version: str) -> tuple[bool, bool]:
        parsed = order(version)
        return not parsed.is_prerelease, parsed.pre is not None and parsed.pre[0] == "rc"

    return max(releases(), key=lambda version: (rank(version), order(version)), default=None)


def may_exist(version: str) -> bool:
    return order(version) >= order(known().first_wheel)


def install(version: str) -> Dsh:
    if not may_exist(version):
        raise NotListedError(f"PyPI has no wheel of DSH {version} with the dsh command")

    def build(draft: Path, workspace: Path) -> None:
        executable = _extract(_download(version, workspace), draft)
        _unpack(executable, draft, confinement_for(Settings(), foreign_code=False))

    title = f"DSH {version} from its wheel"
    entry = cache.ensure("dsh", f"pypi-{version}", title=title, proof=_REPAIRS, build=build)
    return _read(entry, executable_in(entry / RUNTIME), "pypi")


def from_file(wheel: Path, key: str, settings: Settings) -> Dsh:
    def build(draft: Path, _: Path) -> None:
        _unpack(_extract(wheel, draft), draft, confinement_for(settings, foreign_code=True))

    entry = cache.ensure("dsh", f"local-{key}", title=wheel.name, proof=_REPAIRS, build=build)
    return _read(entry, executable_in(entry / RUNTIME), "executable")


def from_executable(executable: Path, key: str, settings: Settings) -> Dsh:
    """It is run where it lies, beside its helpers."""
    if not os.access(executable, os.X_OK):
        raise UsageError(f"{executable} is no folder, tarball (.tgz), wheel (.whl) or executable")

    def build(draft: Path, _: Path) -> None:
        _unpack(executable, draft, confinement_for(settings, foreign_code=True))

    entry = cache.ensure("dsh", f"local-{key}", title=executable.name, proof=_REPAIRS, build=build)
    return _read(entry, executable, "executable")


def _read(entry: Path, executable: Path, source: DshSource) -> Dsh:
    return msgspec.structs.replace(
        tree.read(entry / "tree", source),
        executable=str(executable),
        executable_node=(entry / "node-version").read_text(),
        repairs=tuple((entry / _REPAIRS).read_text().splitlines()),
    )


def _extract(wheel: Path, draft: Path) -> Path:
    with zipfile.ZipFile(wheel) as archive:
        for member in archive.infolist():
            if member.filename.startswith(f"{RUNTIME}/"):
                Path(archive.extract(member, draft)).chmod(0o755)
    return executable_in(draft / RUNTIME)


def _unpack(executable: Path, draft: Path, confinement: Confinement) -> None:
    _export_tree(executable, draft, confinement)
    _put_back_ripgrep(executable, draft)
    (draft / _REPAIRS).write_text("\n".join(_repair(tree.read(draft / "tree", "pypi"))))


def _repair(dsh: Dsh) -> Iterator[str]:
    """Only a listed version is repaired: in any other, the fault is news and must show."""
    for name in known().misplaced.get(dsh.version, []):
        link = Path(dsh.package, "node_modules", name)
        copy = sources.package_directories(dsh).get(name)
        if copy and not link.exists():
            link.parent.mkdir(parents=True, exist_ok=True)
            link.symlink_to(os.path.relpath(copy, link.parent))
            yield f"{name} is linked to where the host's other packages can import it."


def _download(version: str, workspace: Path) -> Path:
    requirement = f"{DISTRIBUTION}=={order(version)}"
    options = ["--no-deps", "--only-binary=:all:", "--dest", str(workspace)]
    try:
        pip(f"download the wheel of DSH {version}", workspace, "download", *options, requirement)
    except InstallError:
        with suppress(InstallError):
            if version not in releases():
                missing = f"PyPI has no wheel of DSH {version} for this machine"
                raise NotListedError(missing) from None
        raise
    return next(workspace.glob("*.whl"))


def executable_in(runtime: Path) -> Path:
    # Its helpers have the same name with a suffix.
    found = sorted(runtime.glob("deepseek-harness-sdk-runtime-*"))
    if not found:
        raise InstallError("the wheel holds no executable")
    return found[0]


def _export_tree(executable: Path, draft: Path, confinement: Confinement) -> None:
    """Boots the executable with a plugin that copies its packages out, and then ends it."""
    export = overlay.insert("export", "probes/plugins/export-tree.mjs", destination=str(draft))
    with Throwaway() as home, ScriptedModel() as model:
        arguments = overlay.arguments(
            "headless", [*overlay.OVERRIDES, export], home / "overlay.yml"
        )
        variables = home_variables(home, home) | {
            "PATH": os.defpath,
            "DEEPSEEK_BASE_URL": model.url,
        }
        limits = Limits(write=(home, draft), read=(bundled("probes"), *program_places(executable)))
        argv = [str(executable), *arguments, "unused"]
        with Process(argv, variables, home, confinement, limits) as process:
            process.wait(_EXPORT_SECONDS)
    if not ((draft / "node-version").exists() and (draft / "tree" / tree.MANIFEST).exists()):
        raise InstallError(f"could not unpack DSH from {executable.name}: it {ending(process)}")


def _put_back_ripgrep(executable: Path, draft: Path) -> None:
    """The executable has it alongside. On a Node, `grep` and `glob` look in its npm package."""
    alongside = Path(f"{executable}-rg")
    for package in draft.glob("tree/node_modules/@vscode/ripgrep-*"):
        if alongside.exists() and not (package / "bin/rg").exists():
            (package / "bin").mkdir(exist_ok=True)
            shutil.copy(alongside, package / "bin/rg")
