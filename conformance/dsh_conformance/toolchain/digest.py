"""A hash of a host's files, by which a report names exactly what it judged."""

import hashlib
import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from dsh_conformance.system.folders import publish
from dsh_conformance.toolchain import cache, sources
from dsh_conformance.toolchain.cell import Cell, Dsh

_File = tuple[str, os.stat_result]


def host_digest(cell: Cell) -> str:
    """The SHA-256 of the paths and contents. Files are read again only if one of them has changed."""
    if cell.node.source == "bundled":
        executable = Path(cell.node.binary)
        root, files = executable.parent, [(executable.name, executable.stat())]
    else:
        root, files = _host_files(cell.dsh)
    state = repr([root, *((name, stat.st_size, stat.st_mtime_ns) for name, stat in files)])
    remembered = cache.scratch("digests") / hashlib.sha256(state.encode()).hexdigest()
    with suppress(OSError):
        return remembered.read_text()
    digest = hashlib.sha256()
    for name, _ in files:
        with (root / name).open("rb") as file:
            digest.update(os.fsencode(name) + b"\0" + hashlib.file_digest(file, "sha256").digest())
    publish(remembered, digest.hexdigest().encode())
    return digest.hexdigest()


def _host_files(dsh: Dsh) -> tuple[Path, list[_File]]:
    """All that is installed; or, of a checkout, the host's own packages without their sources."""
    root = Path(dsh.tree, "node_modules")
    if Path(dsh.package).resolve().is_relative_to(root):
        return root, sorted(_files(str(root), ""))
    root = Path(dsh.tree)
    packages = sources.package_directories(dsh).values()
    prefixes = {str(package): f"{os.path.relpath(package, root)}/" for package in packages}
    left_out = ("node_modules", "src", "tests")
    return root, sorted(
        f for path, prefix in prefixes.items() for f in _files(path, prefix, left_out)
    )


def _files(folder: str, prefix: str, left_out: tuple[str, ...] = ()) -> Iterator[_File]:
    """Without the package manager's own notes and shims, which differ from install to install."""
    with os.scandir(folder) as entries:
        for entry in entries:
            if entry.name in left_out or (entry.name.startswith(".") and entry.name != ".pnpm"):
                continue
            if entry.is_dir(follow_symlinks=False):
                yield from _files(entry.path, f"{prefix}{entry.name}/")
            elif entry.is_file():
                yield prefix + entry.name, entry.stat()
