"""A subject: the plugin that an area judges, put into the profile without a package manager."""

import shutil
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, Self

import msgspec
import yaml

from dsh_conformance.errors import UsageError
from dsh_conformance.launch.home import Home
from dsh_conformance.userfiles import read_text

PackageName = Annotated[str, msgspec.Meta(pattern=r"^(@[\w-][\w.-]*/)?[\w-][\w.-]*$")]


class _Bundle(msgspec.Struct):
    patch: str


class _Dsh(msgspec.Struct):
    bundle: _Bundle


class _Manifest(msgspec.Struct):
    name: PackageName
    dsh: _Dsh


def patch_entries(patch: str) -> list[dict[str, Any]]:
    """Tags such as ``!!js`` are read as text, never run."""
    entries = yaml.load(patch, yaml.BaseLoader)
    return [each for each in entries if isinstance(each, dict)] if isinstance(entries, list) else []


def inserted_rows(entries: list[dict[str, Any]]) -> list[dict[str, Any]]:
    def rows(listed: object) -> Iterator[dict[str, Any]]:
        for row in listed if isinstance(listed, list) else ():
            if isinstance(row, dict):
                # The members of a group are its config.
                yield from rows(row.get("config")) if row.get("group") == "true" else [row]

    return [row for entry in entries for row in rows(entry.get("insert"))]


@dataclass(frozen=True)
class Watch:
    """Which plugin the probe watches: the packages whose code is its own, and its rows."""

    packages: tuple[str, ...]
    rows: tuple[str, ...]
    extra_probes: tuple[str, ...] = ()

    @property
    def preload(self) -> tuple[str, ...]:
        always = (f"probes/subject/{name}.cjs" for name in ("timers", "threads", "crash"))
        return (*always, *self.extra_probes)


@dataclass(frozen=True)
class Subject:
    directory: Path
    name: str
    patch: str
    rows: tuple[str, ...]

    @classmethod
    def read(cls, directory: Path) -> Self:
        path = directory / "package.json"
        try:
            manifest = msgspec.json.decode(read_text(path), type=_Manifest)
            path = directory / manifest.dsh.bundle.patch
            inserted = inserted_rows(patch_entries(read_text(path)))
            rows = tuple(row["id"] for row in inserted if "id" in row)
        except (msgspec.DecodeError, yaml.YAMLError, RecursionError) as error:
            raise UsageError(f"{path} does not describe a DSH plugin: {error}") from error
        if not rows:
            raise UsageError(f"{path} inserts no row with an id")
        return cls(directory, manifest.name, manifest.dsh.bundle.patch, rows)

    @property
    def dependencies(self) -> tuple[Path, ...]:
        """Where its packages really are; with pnpm or `npm link`, that can be anywhere."""
        modules = self.directory / "node_modules"
        real = [path.resolve() for path in (modules, *modules.glob("*"), *modules.glob("@*/*"))]
        stores = (folder for path in real for folder in path.parents if folder.name == ".pnpm")
        return tuple({*real, *stores})

    def place(self, home: Home, profile: str) -> Path:
        """Copy it to where it can import the host's packages. Returns its bundle patch."""
        copy = home.dsh / "profiles" / profile / "node_modules" / self.name
        if not copy.exists():
            skipped = shutil.ignore_patterns("node_modules", ".*", "reports")
            shutil.copytree(self.directory, copy, ignore=skipped, symlinks=True)
            (copy / "node_modules").mkdir()
            # Its own copies of the host's packages would stand in for the host under test.
            for dependency in (self.directory / "node_modules").glob("*"):
                if dependency.name != "@deepseek-ai":
                    (copy / "node_modules" / dependency.name).symlink_to(dependency)
        return copy / self.patch
