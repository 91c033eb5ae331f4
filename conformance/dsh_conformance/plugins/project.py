"""The JavaScript project that a plugin's directory is a part of."""

import os
from collections.abc import Iterator
from fnmatch import fnmatch
from itertools import islice
from pathlib import Path

from dsh_conformance.errors import UsageError
from dsh_conformance.toolchain.sources import entry_points, manifest_of

MAX_FILES = 20_000
_NOT_NPM = ("pnpm-workspace.yaml", "pnpm-lock.yaml", ".yarnrc.yml", "bun.lock", "bun.lockb")


def root_of(directory: Path) -> Path:
    """The root of its monorepo, or else the directory itself."""
    for candidate in (directory, *directory.parents):
        if (candidate / "pnpm-workspace.yaml").exists() or "workspaces" in manifest_of(candidate):
            return candidate
        if (candidate / ".git").exists():
            break
    return directory


def needs_pnpm(directory: Path) -> bool:
    """npm leaves `workspace:` and `catalog:` ranges and `publishConfig` as they are; others do not."""
    root = root_of(directory)
    has_their_files = any((root / name).exists() for name in _NOT_NPM)
    return has_their_files or str(manifest_of(root).get("packageManager")).startswith("pnpm@")


def has_named_files(directory: Path) -> bool:
    """Whether the server's and the browser's entry files are there, if the manifest names any."""
    manifest = manifest_of(directory)
    published = manifest.get("publishConfig")
    manifest = manifest | (published if isinstance(published, dict) else {})
    if not (manifest.get("main") or manifest.get("exports")):
        return True
    entries = (
        directory / file for name, file in entry_points(manifest) if name in (".", "./client")
    )
    # `main` may leave out the extension.
    return all(entry.exists() or Path(f"{entry}.js").exists() for entry in entries)


def awaits_an_install(directory: Path) -> bool:
    """Whether it depends on packages, and none was ever installed, as in a new clone."""
    folders = {directory, root_of(directory)}
    kinds = ("dependencies", "devDependencies", "peerDependencies")
    wants_some = any(manifest_of(folder).get(kind) for folder in folders for kind in kinds)
    return wants_some and not any((folder / "node_modules").exists() for folder in folders)


def too_many_files(where: object) -> UsageError:
    return UsageError(
        f"{where} ships more than the limit of {MAX_FILES:,} files; narrow `files` in package.json"
    )


def require_few_files(directory: Path) -> None:
    """npm would take minutes to pack them, only for the tarball to be refused."""
    listed = manifest_of(directory).get("files")
    entries = [str(entry) for entry in listed] if isinstance(listed, list) else ["."]
    excluded = [entry[1:] for entry in entries if entry.startswith("!")]
    folders = {directory / entry.rstrip("*").strip("/") for entry in entries}
    shipped = {
        file
        for folder in folders
        for file in islice(_surely_shipped(folder, excluded), MAX_FILES + 1)
    }
    if len(shipped) > MAX_FILES:
        raise too_many_files(directory)


def _surely_shipped(folder: Path, excluded: list[str]) -> Iterator[str]:
    """Leaves out whatever any ignore pattern might mean, so it never counts too many."""
    patterns = {"node_modules", ".git", *map(_last_name, excluded)}
    for parent, directories, names in os.walk(folder):
        for name in {".npmignore", ".gitignore"} & set(names):
            lines = Path(parent, name).read_text(encoding="utf-8-sig", errors="replace").split("\n")
            patterns |= set(map(_last_name, lines))
        directories[:] = [d for d in directories if not any(fnmatch(d, p) for p in patterns)]
        yield from (f"{parent}/{n}" for n in names if not any(fnmatch(n, p) for p in patterns))


def _last_name(pattern: str) -> str:
    names = [name for name in pattern.strip().split("/") if name]
    return next((name for name in reversed(names) if name.strip("*")), "*" if names else "")
