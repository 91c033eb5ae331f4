"""The cache directory. An entry is either whole or absent."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import filelock
import platformdirs

from dsh_conformance.console import tell
from dsh_conformance.errors import InstallError
from dsh_conformance.launch.home import remove_tree

KINDS = ("node", "dsh", "pnpm")
LOCK_SECONDS = 1800


def root() -> Path:
    chosen = os.environ.get("DSH_CONFORMANCE_CACHE")
    base = Path(chosen).expanduser() if chosen else platformdirs.user_cache_path("dsh-conformance")
    # The variable may name a directory that holds other things too, and prune deletes.
    return base.resolve() / "hosts-v1"


def scratch(name: str) -> Path:
    """For what only saves time, and can go at any moment."""
    return root() / "scratch" / name


def entries(kind: str) -> list[Path]:
    return sorted((root() / kind).glob("*"))


def ensure(
    kind: str, name: str, *, title: str, proof: str, build: Callable[[Path, Path], None]
) -> Path:
    """The entry, built first unless it is there and holds the file ``proof``.

    ``build(draft, workspace)`` fills ``draft``, which is then published by one rename.
    """
    entry = root() / kind / name
    if (entry / proof).exists():
        return entry
    try:
        with _exclusive(entry, title) as staging:
            if not (entry / proof).exists():
                tell(f"Installing {title} ...")
                draft, workspace = staging / "draft", staging / "workspace"
                draft.mkdir()
                workspace.mkdir()
                build(draft, workspace)
                if not (draft / proof).exists():
                    raise InstallError(f"{title} was installed without {proof}")
                if entry.exists():
                    entry.rename(staging / "damaged")
                entry.parent.mkdir(exist_ok=True)
                draft.rename(entry)
    except OSError as error:
        raise InstallError(f"could not install {title} in {root()}: {error}") from error
    return entry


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
