"""A copy of a project for its build scripts, through which they cannot write to the original."""

import os
import shutil
from contextlib import suppress
from enum import Enum, auto
from pathlib import Path

from dsh_conformance.errors import InstallError
from dsh_conformance.plugins import git, project
from dsh_conformance.system.limits import holds_a_home, homes


class Packages(Enum):
    """What becomes of each `node_modules`."""

    LINKED = auto()
    """Each package is a link, which the confinement makes read-only. It is quick at any size."""
    COPIED = auto()
    LEFT_OUT = auto()


class BuildCopy:
    def __init__(self, directory: Path, destination: Path, packages: Packages) -> None:
        self._root = project.root_of(directory)
        self._destination = destination.resolve()
        self._packages = packages
        self._outside: dict[Path, Path] = {}
        self.borrowed = [self._root]
        """What the copy's links lead to, and the build must be able to read."""
        self.root = self._lend_history(self._destination / "project")
        self.directory = self.root / directory.relative_to(self._root)
        self._copy(self._root, self.root)

    def _lend_history(self, top: Path) -> Path:
        """Returns the project's place in a new repository with the same commits, if it has any."""
        above = (self._root, *self._root.parents)
        repository = next((folder for folder in above if (folder / ".git").exists()), None)
        if repository and not holds_a_home(repository):
            with suppress(InstallError):  # a build that needs git will say so
                self.borrowed += git.borrow(repository, top)
                return top / self._root.relative_to(repository)
        return top

    def _copy(self, source: Path, copy: Path) -> None:
        copy.mkdir(parents=True, exist_ok=True)
        for entry in source.iterdir():
            # TMPDIR may be in the project.
            if entry.name in (".git", ".venv") or entry in self._destination.parents:
                continue
            if entry.name == "node_modules":
                self._bring_packages(entry.resolve(), copy / entry.name)
            elif entry.is_symlink():
                (copy / entry.name).symlink_to(self._stand_in_for(entry))
            else:
                self._copy_entry(entry, copy / entry.name)

    def _copy_entry(self, entry: Path, copy: Path) -> None:
        # A socket, such as a build daemon's, cannot be copied.
        if entry.is_dir() and os.access(entry, os.R_OK):
            self._copy(entry, copy)
        elif entry.is_file() and os.access(entry, os.R_OK):
            shutil.copy2(entry, copy)

    def _stand_in_for(self, link: Path) -> Path:
        """Where the copy of a link leads: to a copy of its target."""
        target = Path(os.path.realpath(link))
        if target.is_relative_to(self._root):
            return self.root / target.relative_to(self._root)
        if target not in self._outside:
            stand_in = self._outside[target] = self._destination / f"linked-{len(self._outside)}"
            if not _is_private(target) and not self._root.is_relative_to(target):
                self._copy_entry(target, stand_in)
        return self._outside[target]

    def _bring_packages(self, source: Path, copy: Path) -> None:
        if not source.is_dir() or self._packages is Packages.LEFT_OUT:
            return
        self._borrow(source)
        copy.mkdir()
        for entry in source.iterdir():
            place = copy / entry.name
            if entry.is_symlink():
                place.symlink_to(self._package_behind(entry))
            elif entry.name.startswith("@") or entry.name == ".bin":
                self._bring_packages(entry, place)
            elif entry.is_file():
                shutil.copy2(entry, place)
            elif entry.name in (".cache", ".tmp") or entry.name.startswith(".vite"):
                continue  # tools keep their caches there, and need to write them anew
            elif self._packages is Packages.COPIED:
                shutil.copytree(entry, place, symlinks=True)
            else:
                place.symlink_to(entry)

    def _package_behind(self, link: Path) -> Path:
        target = Path(os.path.realpath(link))
        if target.is_relative_to(self._root):
            return self.root / target.relative_to(self._root)
        if not _is_private(target):
            self._borrow(target)  # as after `npm link`
        return target

    def _borrow(self, path: Path) -> None:
        if not any(path.is_relative_to(known) for known in self.borrowed):
            self.borrowed.append(path)


def _is_private(path: Path) -> bool:
    """A link in a repository must not hand a build the user's home, or their settings and keys."""
    in_homes = (path.relative_to(home) for home in homes() if path.is_relative_to(home))
    is_hidden = any(part.startswith(".") for inside in in_homes for part in inside.parts[:1])
    return holds_a_home(path) or (is_hidden and "node_modules" not in path.parts)
