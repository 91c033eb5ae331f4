"""A DSH that is given by its path: a folder, tarballs, a wheel or an executable."""

import hashlib
import re
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import msgspec

from dsh_conformance.errors import UsageError
from dsh_conformance.toolchain import npm, tree, wheel
from dsh_conformance.toolchain.cell import Dsh
from dsh_conformance.toolchain.settings import Settings
from dsh_conformance.userfiles import MAX_BYTES

Installer = Callable[[Settings], Dsh]

_TARBALLS = (".tgz", ".tar.gz")
# pnpm does not link a command, but writes a shell script that names its file.
_SHIM_TARGET = re.compile(rb'"\$basedir/([^"]+\.[cm]?js)"')


def installer_for(path: Path) -> Installer:
    """Tells at once what the path is, and leaves the work for later."""
    install = _of_a_folder(path) if path.is_dir() else _of_a_file(path)
    return lambda settings: msgspec.structs.replace(install(settings), origin=str(path))


def _of_a_folder(folder: Path) -> Installer:
    tarballs = sorted(file for file in folder.iterdir() if file.name.endswith(_TARBALLS))
    if tarballs and not any((folder / name).exists() for name in ("package.json", "node_modules")):
        return _of_tarballs(tarballs)
    dsh = tree.read(folder, "directory")
    return lambda _: dsh


def _of_a_file(file: Path) -> Installer:
    if file.name.endswith(_TARBALLS):
        return _of_tarballs([file])
    if file.suffix == ".whl":
        if not zipfile.is_zipfile(file):
            raise UsageError(f"{file} is not a wheel that can be opened")
        return lambda settings: wheel.from_file(file, _key([file]), settings)
    with file.open("rb") as opened:
        start = opened.read(4096)
    if start.startswith(b"#!") or file.suffix in (".js", ".mjs"):
        return _of_a_script(file, start)
    return lambda settings: wheel.from_executable(file, _key([file]), settings)


def _of_a_script(script: Path, start: bytes) -> Installer:
    """The dsh command as npm, pnpm or pip put it on the PATH."""
    if shim := _SHIM_TARGET.search(start):
        script = (script.parent / shim[1].decode()).resolve()
    elif b"deepseek_harness" in start:
        pattern = f"lib/*/*-packages/{wheel.RUNTIME}"
        if runtime := next(script.parent.parent.glob(pattern), None):
            return _of_a_file(wheel.executable_in(runtime))
    folder = next((each for each in script.parents if (each / "package.json").is_file()), None)
    if folder is None or not tree.is_the_package(folder):
        raise UsageError(f"{script} is a script of no DSH package; give the folder of DSH instead")
    return _of_a_folder(folder)


def _of_tarballs(tarballs: Sequence[Path]) -> Installer:
    manifests = {tarball: _manifest_in(tarball) for tarball in tarballs}
    by_name = {manifest.name: tarball for tarball, manifest in manifests.items()}
    if len(by_name) < len(tarballs):
        raise UsageError(f"{tarballs[0].parent} holds two tarballs of one package")
    command = next((manifest for manifest in manifests.values() if manifest.command), None)
    if command is None:
        where = tarballs[0] if len(tarballs) == 1 else tarballs[0].parent
        raise UsageError(f"{where} holds no package with the dsh command")
    if any(wanted.startswith("workspace:") for wanted in command.dependencies.values()):
        raise UsageError(
            f"{by_name[command.name]} still has `workspace:` dependencies; pack it with `pnpm pack`"
        )
    install = partial(npm.install_tarballs, command, by_name)
    return lambda _: install(_key(tarballs))


def _manifest_in(tarball: Path) -> tree.Manifest:
    try:
        with tarfile.open(tarball, "r|*") as archive:
            for member in archive:
                is_manifest = member.name.removeprefix("./").partition("/")[2] == "package.json"
                if is_manifest and member.isfile() and (file := archive.extractfile(member)):
                    return tree.parse_manifest(file.read(MAX_BYTES), f"package.json in {tarball}")
    except (tarfile.TarError, EOFError, zlib.error) as error:
        raise UsageError(f"{tarball} is not a tarball that can be opened: {error}") from error
    raise UsageError(f"{tarball} holds no package.json")


def _key(files: Sequence[Path]) -> str:
    """Names the cache entry, so that a new build under an old name is installed anew."""
    digest = hashlib.sha256()
    for path in files:
        with path.open("rb") as file:
            digest.update(hashlib.file_digest(file, "sha256").digest())
    return digest.hexdigest()[:16]
