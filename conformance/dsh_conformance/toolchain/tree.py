"""Reads a folder that holds DSH: an installation, a built source checkout, or the package itself."""

from pathlib import Path

import msgspec

from dsh_conformance.errors import UsageError
from dsh_conformance.toolchain.cell import Dsh, DshSource
from dsh_conformance.versions import canonical

PACKAGE = "@deepseek-ai/dsh"
MANIFEST = f"node_modules/{PACKAGE}/package.json"
_IN_A_CHECKOUT = "apps/cli"


class Manifest(msgspec.Struct):
    name: str = PACKAGE
    version: str = ""
    bin: str | dict[str, str] = {}
    dependencies: dict[str, str] = {}

    @property
    def command(self) -> str | None:
        """The file of the dsh command. A fork may have renamed both the package and the command."""
        commands = self.bin
        if isinstance(commands, str):
            commands = {self.name.rpartition("/")[2]: commands}
        if f"{PACKAGE}-app-boot" in self.dependencies:
            return commands.get("dsh") or next(iter(commands.values()), None)
        return commands.get("dsh")


def parse_manifest(text: bytes, where: object) -> Manifest:
    try:
        return msgspec.json.decode(text.decode("utf-8-sig"), type=Manifest)
    except (ValueError, RecursionError) as error:
        raise UsageError(f"cannot read {where}: {error}") from error


def _manifest(folder: Path) -> Manifest:
    path = folder / "package.json"
    try:
        return parse_manifest(path.read_bytes(), path)
    except (FileNotFoundError, NotADirectoryError):
        return Manifest()
    except OSError as error:
        raise UsageError(f"cannot read {path}: {error}") from error


def is_the_package(folder: Path) -> bool:
    return _manifest(folder).command is not None


def read(directory: Path, source: DshSource) -> Dsh:
    package = _package_in(directory)
    path, manifest = package / "package.json", _manifest(package)
    version = canonical(manifest.version)
    if version is None:
        raise UsageError(f"{path} has no usable version: {manifest.version!r}")
    if manifest.command is None:
        raise UsageError(f"{path} names no dsh command that exists")
    if not (entry := package / manifest.command).is_file():
        raise UsageError(
            f"{path} names no dsh command that exists: there is no {manifest.command}. "
            "If this is a source checkout, run `pnpm install` and `pnpm run build` in it"
        )
    root = _root_of(package) if package == directory else directory
    return Dsh(version, source, str(root), str(entry), str(package), origin=str(directory))


def _package_in(directory: Path) -> Path:
    if is_the_package(directory / _IN_A_CHECKOUT):
        return directory / _IN_A_CHECKOUT
    if (directory / MANIFEST).exists():
        return (directory / MANIFEST).parent
    if is_the_package(directory):
        return directory
    installed = (directory / "node_modules" / name for name in _manifest(directory).dependencies)
    if renamed := next(filter(is_the_package, installed), None):
        return renamed
    raise UsageError(
        f"{directory} does not hold {MANIFEST}, and is neither a source checkout of DSH "
        "nor the package of the dsh command"
    )


def _root_of(package: Path) -> Path:
    """The folder that also holds what the package imports."""
    if installs := [folder for folder in package.parents if folder.name == "node_modules"]:
        return installs[-1]
    workspaces = (each for each in package.parents if (each / "pnpm-workspace.yaml").is_file())
    return next(workspaces, package)
