"""The throwaway home, and the environment that confines a host to it."""

import json
import os
from collections.abc import Iterator, Sequence
from pathlib import Path

import msgspec

from dsh_conformance.bundled import bundled
from dsh_conformance.launch.settings import Settings
from dsh_conformance.system.folders import Throwaway
from dsh_conformance.system.limits import Address


class Home:
    def __init__(self) -> None:
        self.folder = Throwaway()
        self.root = self.folder.path
        self.user = self.root / "home"
        self.dsh = self.user / ".dsh"
        self.workspace = self.user / "workspace"
        self.temp = self.root / "tmp"
        self.trace = self.root / "trace.jsonl"
        self.servers = self.root / "servers"
        """Where the guard lists the launch's own ports, if the confinement cannot tell them."""
        self.servers.touch()
        for directory in (self.dsh, self.workspace, self.temp):
            directory.mkdir(parents=True)
        # The host looks upwards for a project root; without one here it could adopt the user's.
        (self.workspace / ".git").mkdir()

    @property
    def writable(self) -> tuple[Path, ...]:
        return self.user, self.temp, self.trace, self.servers

    def holds(self, path: Path) -> bool:
        """False for a path that a plugin's link leads out of the home."""
        return path.resolve().is_relative_to(self.root)

    def environment(
        self, node: str, settings: Settings, allow: Sequence[Address], preload: Sequence[str] = ()
    ) -> dict[str, str]:
        """Built from nothing: no variable of the user's reaches the host."""
        scripts = [bundled(script) for script in ("probes/guard.cjs", *preload)]
        guard = {
            "allow": [{"host": a.host, "port": a.port, "resolved": a.resolved} for a in allow],
            "root": str(self.root),
            "serverList": None if settings.confinement.knows_own_servers else str(self.servers),
        }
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


def _quoted(path: Path) -> str:
    return json.dumps(str(path), ensure_ascii=False)
