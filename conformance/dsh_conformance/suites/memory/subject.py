"""The plugin that the area judges, with its manifest."""

import tarfile
from pathlib import Path, PurePosixPath

import msgspec

from dsh_conformance.bundled import bundled
from dsh_conformance.errors import UsageError
from dsh_conformance.plugins.packing import local_path, pack
from dsh_conformance.plugins.plugin import Plugin
from dsh_conformance.plugins.reading import read_bundled
from dsh_conformance.suites.memory import manifest
from dsh_conformance.toolchain.settings import Settings
from dsh_conformance.userfiles import MAX_BYTES

ROLE = "memory"
"""A job's plugin with this role stands in for the reference plugin."""


def pack_subject(spec: str, file: Path | None, workspace: Path, settings: Settings) -> Plugin:
    """The manifest is ``file``, or else the one in the plugin's directory or package."""
    directory = local_path(spec)
    if file is None and directory and (directory / manifest.FILE).exists():
        file = directory / manifest.FILE
    described = manifest.read(file) if file else None  # a mistake in it shows before any download
    plugin = pack(spec, workspace, settings)
    if problem := plugin.patch_problem or (None if plugin.rows else "it inserts no row with an id"):
        raise UsageError(f"{plugin.name} does not describe a DSH plugin: {problem}")
    if described is None:
        file = _packed_manifest(Path(str(plugin.tarball)), workspace)
        described = manifest.read(file) if file else manifest.MemoryManifest()
    for row in filter(None, (described.row, *described.rows)):
        if row not in plugin.rows:
            raise UsageError(f"{file}: the row {row} is not one of {', '.join(plugin.rows)}")
    return msgspec.structs.replace(plugin, manifest=described)


def reference_plugin() -> Plugin:
    folder = "fixtures/reference-memory"
    described = manifest.read(bundled(folder) / manifest.FILE)
    return msgspec.structs.replace(read_bundled(folder), manifest=described)


def _packed_manifest(tarball: Path, workspace: Path) -> Path | None:
    with tarfile.open(tarball, "r|*") as archive:
        for member in archive:
            is_manifest = PurePosixPath(member.name).parts[1:] == (manifest.FILE,)
            if is_manifest and member.isfile() and (content := archive.extractfile(member)):
                (workspace / manifest.FILE).write_bytes(content.read(MAX_BYTES + 1))
                return workspace / manifest.FILE
    return None
