"""The JavaScript project that a plugin's directory is a part of."""

import os
import re
import shutil
from pathlib import Path

from dsh_conformance.userfiles import read_text

_NOT_COPIED = ("node_modules", ".git", ".venv")
_NOT_NPM = ("pnpm-workspace.yaml", "pnpm-lock.yaml", ".yarnrc.yml", "bun.lock", "bun.lockb")


def root_of(directory: Path) -> Path:
    """The root of its monorepo, or else the directory itself."""
    for candidate in (directory, *directory.parents):
        if (candidate / "pnpm-workspace.yaml").exists() or _declares(candidate, "workspaces"):
            return candidate
        if (candidate / ".git").exists():
            break
    return directory


def needs_pnpm(directory: Path) -> bool:
    """npm leaves `workspace:` and `catalog:` ranges and `publishConfig` as they are; others do not."""
    root = root_of(directory)
    has_their_files = any((root / name).exists() for name in _NOT_NPM)
    return has_their_files or _declares(root, "packageManager", '"pnpm@')


def copy(directory: Path, destination: Path) -> Path:
    """For a build to write in. All of a monorepo is copied; what is installed in it is linked."""
    root = root_of(directory)
    installed: list[Path] = []

    def skip(parent: str, names: list[str]) -> list[str]:
        if "node_modules" in names:
            installed.append(Path(parent, "node_modules"))
        # TMPDIR may be in the project; and a socket, such as a build daemon's, cannot be copied.
        return [
            n for n in names if n in _NOT_COPIED or not _is_copyable(Path(parent, n), destination)
        ]

    shutil.copytree(root, destination, symlinks=True, ignore=skip)
    for modules in installed:
        (destination / modules.relative_to(root)).symlink_to(modules)
    return destination / directory.relative_to(root)


def _is_copyable(path: Path, destination: Path) -> bool:
    is_ordinary = (path.is_file() or path.is_dir()) and os.access(path, os.R_OK)
    return path.is_symlink() or (is_ordinary and path != destination.resolve())


def _declares(directory: Path, key: str, start: str = "") -> bool:
    manifest = directory / "package.json"
    return manifest.is_file() and bool(re.search(rf'"{key}"\s*:\s*{start}', read_text(manifest)))
