"""The folders of a throwaway home."""

import os
import shutil
from collections.abc import Iterator
from pathlib import Path

from dsh_conformance.bundled import bundled


class Home:
    def __init__(self, root: Path) -> None:
        self.root = root
        self.user = root / "home"
        self.dsh = self.user / ".dsh"
        self.workspace = self.user / "workspace"
        self.temp = root / "tmp"
        self.trace = root / "trace.jsonl"
        self.stacks = root / "stacks.jsonl"
        self.servers = root / "servers"
        """Where the guard lists the launch's own ports, if the confinement cannot tell them."""
        self.stand_ins = root / "bin"
        """Programs that take the place of those which cannot run confined."""
        for directory in (self.dsh, self.workspace, self.temp, self.stand_ins):
            directory.mkdir(parents=True)
        shutil.copyfile(bundled("probes/bwrap.sh"), self.stand_ins / "bwrap").chmod(0o755)
        for file in (self.trace, self.stacks, self.servers):
            file.touch()
        # The host looks upwards for a project root; without one here it could adopt the user's.
        (self.workspace / ".git").mkdir()

    @property
    def writable(self) -> tuple[Path, ...]:
        return self.user, self.temp, self.trace, self.stacks, self.servers

    def profile(self, name: str) -> Path:
        return self.dsh / "profiles" / name

    def holds(self, path: Path) -> bool:
        """False for a path that a plugin's link leads out of the home."""
        return path.resolve().is_relative_to(self.root)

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
