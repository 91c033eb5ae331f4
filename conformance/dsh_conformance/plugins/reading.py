"""Reads a plugin from its files."""

import os
import re
import tarfile
import zlib
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path, PurePosixPath
from typing import IO, Annotated, Any

import msgspec
import yaml

from dsh_conformance.bundled import bundled
from dsh_conformance.errors import UsageError
from dsh_conformance.plugins import project
from dsh_conformance.plugins.patches import changed_rows, inserted_rows, patch_entries
from dsh_conformance.plugins.plugin import Plugin
from dsh_conformance.redaction import printable
from dsh_conformance.userfiles import MAX_BYTES, read_text

MAX_TARBALL_BYTES = 512 * 2**20
MAX_UNPACKED_BYTES = 2 * 2**30
_MAX_CODE_BYTES = 32 * 2**20
_CLIENT_MODULES = b"clientModules"
PackageName = Annotated[str, msgspec.Meta(pattern=r"^(@[\w-][\w.-]*/)?[\w-][\w.-]*$")]


class PackageJson(msgspec.Struct):
    name: PackageName
    version: str
    scripts: dict[str, Any] = {}
    dsh: dict[str, Any] = {}

    @property
    def builds_when_packed(self) -> bool:
        return bool({"prepack", "prepare", "postpack"} & set(self.scripts))

    @property
    def build_script(self) -> str | None:
        """The one that its author runs by hand before publishing."""
        usual = ("build", "bundle", "compile", "prepublishOnly")
        return next((name for name in usual if name in self.scripts), None)


def parse_manifest(text: str, where: object) -> PackageJson:
    try:
        return msgspec.json.decode(text, type=PackageJson)
    except (msgspec.DecodeError, RecursionError) as error:
        raise UsageError(f"{where} is not a package's manifest: {error}") from error


def read_manifest(directory: Path) -> PackageJson:
    return parse_manifest(read_text(directory / "package.json"), directory / "package.json")


def _small_files(tarball: Path) -> dict[str, bytes]:
    """Each file by its path in the package; only the manifest, READMEs and YAML come with their content."""
    if tarball.stat().st_size > MAX_TARBALL_BYTES:
        raise UsageError(f"{tarball} is larger than {MAX_TARBALL_BYTES // 2**20} MiB")
    files: dict[str, bytes] = {}
    unpacked = 0
    try:
        with tarfile.open(tarball, "r|*") as archive:
            for member in archive:
                if (unpacked := unpacked + member.size + 512) > MAX_UNPACKED_BYTES:
                    raise UsageError(f"{tarball} unpacks to more than 2 GiB")
                if len(files) > project.MAX_FILES:
                    raise project.too_many_files("the plugin")
                name = "/".join(PurePosixPath(member.name).parts[1:])
                if content := archive.extractfile(member) if member.isfile() else None:
                    files[name] = _excerpt(name, content)
    except (tarfile.TarError, EOFError, zlib.error) as error:
        raise UsageError(f"{tarball} is not a readable tarball: {error}") from error
    return files


def _excerpt(name: str, content: IO[bytes]) -> bytes:
    """All that is asked of the file here."""
    if name == "package.json" or name.endswith((".yml", ".yaml")) or _is_a_readme(name):
        return content.read(MAX_BYTES)
    code = content.read(_MAX_CODE_BYTES) if name.endswith(("js", ".ts")) else b""
    return _CLIENT_MODULES if _CLIENT_MODULES in code else b""


def read_tarball(tarball: Path, source: Path | None = None) -> Plugin:
    """``source`` is the directory that it was packed from, if there is one."""
    files = _small_files(tarball)
    left_out = _left_out(source, files) if source else []
    return msgspec.structs.replace(
        _describe(files, tarball), tarball=str(tarball), left_out=left_out
    )


def own_files(package: Path) -> Iterator[Path]:
    """Those of an installed package, without its dependencies."""
    for parent, folders, names in os.walk(package):
        folders[:] = [name for name in folders if name not in ("node_modules", ".git")]
        yield from filter(Path.is_file, (Path(parent, name) for name in names))


def read_installed(package: Path) -> Plugin:
    files = {}
    for path in islice(own_files(package), project.MAX_FILES):
        with path.open("rb") as content:
            name = path.relative_to(package).as_posix()
            files[name] = _excerpt(name, content)
    return _describe(files, package)


def read_bundled(folder: str) -> Plugin:
    """One of the plugins that ship with this tool."""
    files = {path.name: path.read_bytes() for path in bundled(folder).iterdir() if path.is_file()}
    return msgspec.structs.replace(_describe(files, bundled(folder)), bundled=folder)


def _describe(files: dict[str, bytes], where: Path) -> Plugin:
    if "package.json" not in files:
        raise UsageError(f"{where} holds no package.json")
    text = files["package.json"].decode(errors="replace")
    manifest = parse_manifest(text.removeprefix("\ufeff"), f"package.json in {where}")
    entries, problem = _entries(manifest, files)
    rows, changed = inserted_rows(entries), changed_rows(entries)
    return Plugin(
        name=manifest.name,
        version=manifest.version,
        rows=[str(row["id"]) for row in rows if "id" in row],
        modules=[str(row["name"]) for row in rows if "name" in row],
        repeated=[
            str(row.get("id"))
            for row in rows
            if (module := str(row.get("name"))).startswith("@deepseek-ai/")
            and not module.startswith(manifest.name)
        ],
        changes=[row for row in changed if not changed[row]],
        disables=[row for row in changed if changed[row]],
        patch_problem=problem,
        has_bom=text.startswith("\ufeff"),
        has_web_client="client" in manifest.dsh,
        uses_client_modules=any(_CLIENT_MODULES in content for content in files.values()),
        readme_profiles=_readme_profiles(files),
    )


def _is_a_readme(name: str) -> bool:
    return name.upper().startswith("README")


def _readme_profiles(files: dict[str, bytes]) -> list[str]:
    text = b"\n".join(content for name, content in files.items() if _is_a_readme(name))
    return sorted(
        set(map(bytes.decode, re.findall(rb"(?:--profile[ =]+|\bdsh )(headless|web)\b", text)))
    )


def _entries(
    manifest: PackageJson, files: dict[str, bytes]
) -> tuple[list[dict[str, Any]], str | None]:
    """The entries of its bundle patches, or why the host would load nothing of it."""
    declared = None
    with suppress(KeyError, TypeError):
        declared = manifest.dsh["bundle"]["patch"]
    if not declared:
        return (
            [],
            "package.json has no dsh.bundle.patch, so the host installs it and never loads it",
        )
    entries: list[dict[str, Any]] = []
    for patch in map(str, declared if isinstance(declared, list) else [declared]):
        if (content := files.get(str(PurePosixPath(patch)))) is None:
            return [], f"the bundle patch {patch} is not in the package"
        try:
            entries += patch_entries(content.decode("utf-8-sig", "replace"))
        except RecursionError:
            raise UsageError(f"the bundle patch {patch} is nested too deeply to read") from None
        except yaml.YAMLError as error:
            return [], f"the bundle patch {patch} is not YAML: {error}"
    rows = inserted_rows(entries)
    # A bundle may do no more than configure the host's rows.
    if not rows and (not entries or any(entry.get("name") == manifest.name for entry in entries)):
        return [], "the bundle patch has no `insert` with a row, so the plugin is never loaded"
    return entries, None


def _left_out(source: Path, files: dict[str, bytes]) -> list[str]:
    names = []
    for pattern in ("*", "[!.]*/*", "[!.]*/*/*"):
        paths = (p.relative_to(source) for p in source.glob(pattern) if p.is_file())
        names += [p.as_posix() for p in paths if "node_modules" not in p.parts]
    return [printable(name) for name in sorted(set(names) - set(files))[:500]]
