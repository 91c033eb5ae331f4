"""Reads a directory that holds an installed DSH."""

from pathlib import Path

import msgspec

from dsh_conformance.errors import UsageError
from dsh_conformance.toolchain.cell import Dsh, DshSource
from dsh_conformance.versions import canonical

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
    except (OSError, ValueError, RecursionError) as error:
        raise UsageError(f"cannot read {path}: {error}") from error
    version = canonical(manifest.version)
    entry = manifest.bin if isinstance(manifest.bin, str) else manifest.bin.get("dsh")
    if version is None:
        raise UsageError(f"{path} has no usable version: {manifest.version!r}")
    if entry is None or not (path.parent / entry).is_file():
        raise UsageError(f"{path} names no dsh command that exists")
    return Dsh(version, source, str(directory), str(path.parent / entry))
