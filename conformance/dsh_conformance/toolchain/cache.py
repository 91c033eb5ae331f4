"""The cache directory. An entry is either whole or absent."""

import functools
import os
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from uuid import uuid4

import filelock

from dsh_conformance.console import tell
from dsh_conformance.errors import InstallError
from dsh_conformance.system.folders import remove_tree

KINDS = ("node", "dsh", "pnpm", "tools")
LOCK_SECONDS = 1800
MAX_COMPILED_FILES = 20_000
"""For each Node: about 120 MB, or a dozen hosts."""
_CHECKSUM = ".checksum"

_in_use: set[Path] = set()


def root() -> Path:
    import platformdirs  # only the commands that start hosts need it

    chosen = os.environ.get("DSH_CONFORMANCE_CACHE")
    base = Path(chosen).expanduser() if chosen else platformdirs.user_cache_path("dsh-conformance")
    # The variable may name a directory that holds other things too, and prune deletes.
    return base.resolve() / "hosts-v1"


def scratch(name: str) -> Path:
    """For what only saves time, and can go at any moment."""
    return root() / "scratch" / name


def compiled(*, is_local: bool = False) -> Path:
    """Node's compile cache. Node checks each entry against its source, so no host is run stale.

    What is in it gets run, so hosts from a directory have another than the published ones.
    """
    folder = scratch("compiled-local" if is_local else "compiled")
    _trim(folder)
    return folder


@functools.cache
def _trim(compile_cache: Path) -> None:
    """Node names its entries by path and removes none, and every throwaway home has new paths."""
    compile_cache.mkdir(parents=True, exist_ok=True)
    for of_one_node in compile_cache.glob("*"):
        with suppress(OSError):  # another run is writing or removing it
            if sum(1 for _ in os.scandir(of_one_node)) > MAX_COMPILED_FILES:
                remove_tree(of_one_node)


def programs() -> tuple[Path, ...]:
    return tuple(root() / kind for kind in KINDS)


def entries(kind: str) -> list[Path]:
    return sorted((root() / kind).glob("*"))


def ensure(
    kind: str, name: str, *, title: str, proof: str, build: Callable[[Path, Path], None]
) -> Path:
    """The entry, built first unless it is there and holds the file ``proof``.

    ``build(draft, workspace)`` fills ``draft``, which is then published by one rename.
    """
    entry = root() / kind / name
    _in_use.add(entry)
    if (entry / proof).exists():
        return entry
    try:
        with _exclusive(entry, title) as staging:
            if not (entry / proof).exists():
                tell(f"Installing {title} ...")
                # New names: the installer of a run that was killed may still be writing.
                draft, workspace = (staging / uuid4().hex for _ in range(2))
                draft.mkdir()
                workspace.mkdir()
                build(draft, workspace)
                if not (draft / proof).exists():
                    raise InstallError(f"{title} was installed without {proof}")
                (draft / _CHECKSUM).write_text(_checksum(draft))
                if entry.exists():
                    entry.rename(staging / "damaged")
                entry.parent.mkdir(exist_ok=True)
                draft.rename(entry)
    except OSError as error:
        raise InstallError(f"could not install {title} in {root()}: {error}") from error
    return entry


def rule_out_damage() -> None:
    """Before a host is blamed for anything: are the entries in use still as they were installed?

    Reading them takes about a second each, so it is not done while all is well.
    """
    damaged = [entry for entry in sorted(_in_use) if entry.exists() and not _is_intact(entry)]
    for entry in damaged:
        remove(entry)
    if damaged:
        names = ", ".join(f"{entry.parent.name} {entry.name}" for entry in damaged)
        raise InstallError(f"the cached {names} was damaged and is now removed; run this again")


def _is_intact(entry: Path) -> bool:
    try:
        return (entry / _CHECKSUM).read_bytes() == _checksum(entry).encode()
    except OSError:
        return False


def _checksum(entry: Path) -> str:
    checksum = 0
    for parent, directories, names in os.walk(entry):
        # Python adds these to a library whenever it imports from it.
        directories[:] = sorted(name for name in directories if not _is_bytecode(entry, name))
        for path in (Path(parent, name) for name in sorted(names) if name != _CHECKSUM):
            checksum = zlib.crc32(os.fsencode(path.name), checksum)
            if not path.is_symlink():
                with path.open("rb", buffering=0) as file:
                    while chunk := file.read(2**18):
                        checksum = zlib.crc32(chunk, checksum)
    return f"{checksum:08x}"


def _is_bytecode(entry: Path, name: str) -> bool:
    return name == "__pycache__" and entry.parent.name == "tools"


def remove(entry: Path) -> None:
    with _exclusive(entry, entry.name) as staging:
        if entry.exists():
            entry.rename(staging / "removed")


def remove_leftovers() -> None:
    """Scratch, and the drafts of installs that were killed."""
    remove_tree(root() / "scratch")
    for draft in (root() / "staging").glob("*/*/"):
        with _exclusive(root() / draft.parent.name / draft.name, draft.name):
            tell(f"Removed an unfinished install of {draft.name}")


@contextmanager
def _exclusive(entry: Path, title: str) -> Iterator[Path]:
    """Hold the entry's lock, with an empty directory on the same file system."""
    staging = root() / "staging" / entry.parent.name / entry.name
    staging.parent.mkdir(parents=True, exist_ok=True)
    lock = filelock.FileLock(f"{staging}.lock")
    try:
        lock.acquire(timeout=0)
    except filelock.Timeout:
        tell(f"Waiting for another process that is installing {title} ...")
        lock.acquire(timeout=LOCK_SECONDS)
    try:
        remove_tree(staging)
        staging.mkdir()
        yield staging
    finally:
        remove_tree(staging)
        lock.release()
