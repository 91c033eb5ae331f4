"""Throwaway folders, which the next run removes if this one is killed."""

import os
import shutil
import stat
import tempfile
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from pathlib import Path
from uuid import uuid4

import filelock

from dsh_conformance.errors import HarnessError

_PREFIX = "dsh-conformance-"
_IN_USE = ".dsh-conformance-in-use"


class Throwaway:
    def __init__(self) -> None:
        _remove_abandoned()
        self.path = Path(tempfile.mkdtemp(prefix=_PREFIX)).resolve()
        # Locked before it is marked, so that nobody finds the mark of a new folder unlocked.
        self._lock = _lock_of(self.path)
        self._lock.acquire()
        (self.path / _IN_USE).touch()
        # Node and the host search upwards for one. Where TMPDIR lies in a project, they would
        # otherwise find the user's, which they may not read.
        (self.path / "package.json").write_text("{}")

    def __enter__(self) -> Path:
        return self.path

    def __exit__(self, *_: object) -> None:
        self.remove()

    def remove(self) -> None:
        try:
            remove_tree(self.path)
        finally:
            self._lock.release()

    def keep(self) -> None:
        (self.path / _IN_USE).unlink(missing_ok=True)
        self._lock.release()


def _lock_of(folder: Path) -> filelock.BaseFileLock:
    return filelock.FileLock(folder / ".lock", timeout=0, thread_local=False)


@cache
def _remove_abandoned() -> None:
    """Those of a run that was killed outright: the system has released their locks."""
    for mark in Path(tempfile.gettempdir()).glob(f"{_PREFIX}*/{_IN_USE}"):
        folder = mark.parent
        with suppress(OSError):  # filelock's Timeout is one too
            if folder.lstat().st_uid == os.getuid() and (folder / ".lock").exists():
                with _lock_of(folder):
                    if mark.exists() and not folder.is_symlink():  # else it has just been kept
                        remove_tree(folder)


def publish(path: Path, data: bytes | Iterable[bytes]) -> None:
    """Writes a file whole or not at all."""
    draft = path.with_name(f".{path.name}.{uuid4().hex}")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with draft.open("wb") as file:
                file.writelines([data] if isinstance(data, bytes) else data)
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise HarnessError(f"cannot write {path}: {error.strerror}") from error


def remove_tree(root: Path) -> None:
    """Also where a host or a plugin has made a directory read-only."""
    shutil.rmtree(root, ignore_errors=True)
    if root.exists():
        for parent, directories, _ in os.walk(root):
            for directory in (Path(parent, name) for name in directories):
                if not directory.is_symlink():
                    directory.chmod(stat.S_IRWXU)
        shutil.rmtree(root)
