"""The throwaway home, and the environment that confines a host to it."""

import fcntl
import json
import os
import shutil
import stat
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path

import msgspec

from dsh_conformance.bundled import bundled
from dsh_conformance.launch.settings import Address, Settings

_PREFIX = "dsh-conformance-"
_IN_USE = ".dsh-conformance-in-use"


class Home:
    def __init__(self) -> None:
        _remove_abandoned_homes()
        self.root = Path(tempfile.mkdtemp(prefix=_PREFIX)).resolve()
        # Locked before it gets its name, so that nobody finds the mark of a new home unlocked.
        self._mark = (self.root / "mark").open("w")
        fcntl.flock(self._mark, fcntl.LOCK_EX)
        (self.root / "mark").rename(self.root / _IN_USE)
        self.user = self.root / "home"
        self.dsh = self.user / ".dsh"
        self.workspace = self.user / "workspace"
        self.temp = self.root / "tmp"
        self.trace = self.root / "trace.jsonl"
        for directory in (self.dsh, self.workspace, self.temp):
            directory.mkdir(parents=True)
        # The host looks upwards for a project root; without one here it could adopt the user's.
        (self.workspace / ".git").mkdir()

    def environment(
        self, node: str, settings: Settings, allow: Sequence[Address], preload: Sequence[str] = ()
    ) -> dict[str, str]:
        """Built from nothing: no variable of the user's reaches the host."""
        scripts = [bundled(script) for script in ("probes/guard.cjs", *preload)]
        guard = {"allow": [*allow, *settings.allow], "root": str(self.root)}
        environment = {
            "HOME": str(self.user),
            "DSH_HOME": str(self.dsh),
            "TMPDIR": str(self.temp),
            "PATH": os.pathsep.join([str(Path(node).parent), *settings.tool_path, os.defpath]),
            "LANG": "C.UTF-8",
            "TZ": "UTC",
            "NO_COLOR": "1",
            "DSH_TELEMETRY_DISABLED": "1",
            "npm_config_update_notifier": "false",
            "NODE_OPTIONS": " ".join(f"--require {_quoted(script)}" for script in scripts),
            "CONFORMANCE_TRACE": str(self.trace),
            "CONFORMANCE_GUARD": msgspec.json.encode(guard).decode(),
        }
        if settings.compile_cache:
            environment["NODE_COMPILE_CACHE"] = settings.compile_cache
        return environment

    def plugin_files(self) -> Iterator[Path]:
        """The regular files in the user's home, but for packages and the host's session records."""
        patterns = (
            "sessions",
            "storages/session_projcache*",
            "profiles/node_modules",
            "profiles/*/node_modules",
        )
        skip = {path for pattern in patterns for path in self.dsh.glob(pattern)}
        for parent, directories, names in os.walk(self.user):
            directories[:] = [name for name in directories if Path(parent, name) not in skip]
            paths = (Path(parent, name) for name in names)
            yield from (p for p in paths if p not in skip and p.is_file() and not p.is_symlink())

    def remove(self) -> None:
        with self._mark:
            remove_tree(self.root)

    def keep(self) -> None:
        with self._mark:
            (self.root / _IN_USE).unlink()


@cache
def _remove_abandoned_homes() -> None:
    """Those of a run that was killed outright: the system has released their locks."""
    for mark in Path(tempfile.gettempdir()).glob(f"{_PREFIX}*/{_IN_USE}"):
        with suppress(OSError), mark.open() as file:
            if mark.parent.lstat().st_uid == os.getuid() and not mark.parent.is_symlink():
                fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
                if mark.exists():  # else it has just been kept
                    remove_tree(mark.parent)


def _quoted(path: Path) -> str:
    return json.dumps(str(path), ensure_ascii=False)


def remove_tree(root: Path) -> None:
    """Also where a host or a plugin has made a directory read-only."""
    shutil.rmtree(root, ignore_errors=True)
    if root.exists():
        for parent, directories, _ in os.walk(root):
            for directory in (Path(parent, name) for name in directories):
                if not directory.is_symlink():
                    directory.chmod(stat.S_IRWXU)
        shutil.rmtree(root)
