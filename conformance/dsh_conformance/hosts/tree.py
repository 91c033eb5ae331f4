"""Reads a directory that holds an installed DSH."""

from contextlib import suppress
from pathlib import Path

import msgspec

from dsh_conformance.cell import Dsh, DshSource
from dsh_conformance.errors import UsageError
from dsh_conformance.versions import canonical

SCOPE = "node_modules/@deepseek-ai"
PACKAGE = "@deepseek-ai/dsh"
MANIFEST = f"node_modules/{PACKAGE}/package.json"


class _Manifest(msgspec.Struct):
    version: str
    bin: str | dict[str, str] = {}


def _manifest(path: Path) -> _Manifest:
    return msgspec.json.decode(path.read_text(encoding="utf-8-sig"), type=_Manifest)


def read(directory: Path, source: DshSource) -> Dsh:
    path = directory / MANIFEST
    try:
        manifest = _manifest(path)
    except FileNotFoundError:
        raise UsageError(f"{directory} does not hold {MANIFEST}") from None
    except (OSError, ValueError) as error:
        raise UsageError(f"cannot read {path}: {error}") from error
    version = canonical(manifest.version)
    entry = manifest.bin if isinstance(manifest.bin, str) else manifest.bin.get("dsh")
    if version is None:
        raise UsageError(f"{path} has no usable version: {manifest.version!r}")
    if entry is None or not (path.parent / entry).is_file():
        raise UsageError(f"{path} names no dsh command that exists")
    return Dsh(version, source, str(directory), str(path.parent / entry))


def package_directories(dsh: Dsh) -> dict[str, Path]:
    """The host's own packages, wherever npm, pnpm or the wheel put them; the nearest wins."""
    command = Path(dsh.tree, MANIFEST).parent.resolve()
    scopes = [
        Path(dsh.tree, "node_modules/.pnpm", SCOPE),
        Path(dsh.tree, SCOPE),
        command.parent,
        command / SCOPE,
    ]
    found = {path.parent.name: path.parent for s in scopes for path in s.glob("*/package.json")}
    return {f"@deepseek-ai/{name}": found[name] for name in sorted(found)}


def package_versions(dsh: Dsh) -> dict[str, str]:
    versions = {}
    for name, directory in package_directories(dsh).items():
        versions[name] = "unreadable"
        with suppress(OSError, ValueError):
            versions[name] = _manifest(directory / "package.json").version
    return versions
