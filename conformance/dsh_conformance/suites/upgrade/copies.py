"""A copy of a user's profile, from which each throwaway home is filled with some of its plugins."""

import hashlib
import os
import re
import shutil
from collections.abc import Callable, Collection, Mapping
from copy import deepcopy
from dataclasses import dataclass, replace
from itertools import takewhile
from pathlib import Path
from typing import Any

import msgspec

from dsh_conformance.launch.boot import ProfileName
from dsh_conformance.launch.harness import Harness
from dsh_conformance.launch.layers import flattened
from dsh_conformance.protocol.overlay import Row
from dsh_conformance.suites.upgrade.user_home import (
    PATCH,
    SETTINGS,
    Member,
    UserHome,
    UserProfile,
    rows_in,
)

_NEVER_COPIED = re.compile(r"\.env(\..*)?|\.credentials.*|\.n(et|pm)rc|\.git|\.dsh-module-fallback")
_TIES_TO_THE_WORLD = re.compile(
    r"llm-(deepseek|pi-ai)|agent-default-model|credentials|webserver|remote-access"
    r"|session-(persistence|telemetry|log)-.*|storage-json|settings"
)
"""The host's rows and settings that choose its model, keys, ports and stores. The user's are left out."""
_SECRET_NAME = re.compile(
    r"(?i)((api|access|secret|private).?key|token|secret|passw(or)?d|authorization|cookie)$"
)
_LINKED = ".dsh/linked"
"""Where, in a home, the plugins go that the user keeps outside the profile."""


@dataclass(frozen=True)
class ProfileCopy:
    root: Path
    """It is laid out as a user's home is."""
    name: str
    kind: ProfileName
    members: Mapping[str, Member]
    manifest: dict[str, Any]
    patch: list[Row]
    settings: dict[str, Any]
    private_values: dict[str, Any]
    real_places: Mapping[str, str]
    """The user's folders, each with what stands for it below the throwaway `HOME`."""

    def fingerprint(self, present: Collection[str]) -> str:
        versions = [(name, self.members[name].plugin.version) for name in present]
        described = [
            self._manifest_with(present),
            self._patch_with(present),
            self.settings,
            versions,
        ]
        return hashlib.sha256(repr(described).encode()).hexdigest()

    def furnish(self, harness: Harness) -> None:
        """Gives the home all that lies outside the profile."""
        home = harness.bed.home
        harness.bed.launcher.holds_foreign_code = True
        for name, values in self.private_values.items():
            harness.redactor.hide_secrets(values, name)
        _link_tree(self.root / _LINKED, home.user / _LINKED)
        if self.settings:
            moved = self._moved(self.settings, lambda path: f"{home.user}{path}")
            (home.dsh / SETTINGS).write_bytes(msgspec.json.encode(moved))

    def fill(self, harness: Harness, present: Collection[str]) -> None:
        """Gives the home the profile, in which only these of the user's plugins are switched on."""
        profile = harness.bed.home.profile(self.kind)
        _link_tree(
            self.root / ".dsh/profiles" / self.kind / "node_modules", profile / "node_modules"
        )
        for file in (self.root / ".dsh/profiles" / self.kind).glob("*.*"):
            if file.is_file():
                shutil.copyfile(file, profile / file.name)
        (profile / "package.json").write_bytes(msgspec.json.encode(self._manifest_with(present)))
        self.write_patch(harness, present)

    def write_patch(self, harness: Harness, present: Collection[str]) -> None:
        def below_home(path: str) -> object:
            return {"__jsExpr": f"process.env.HOME + {msgspec.json.encode(path).decode()}"}

        patch = self._moved(self._patch_with(present), below_home)
        (harness.bed.home.profile(self.kind) / PATCH).write_bytes(msgspec.json.encode(patch))

    def _manifest_with(self, present: Collection[str]) -> dict[str, Any]:
        manifest = deepcopy(self.manifest)
        bundles = manifest["dsh"]["profile"]["bundles"]
        bundles[:] = [name for name in bundles if name in present or name not in self.members]
        return manifest

    def _patch_with(self, present: Collection[str]) -> list[Row]:
        patch = deepcopy(self.patch)
        absent = (member for name, member in self.members.items() if name not in present)
        modules = {module for member in absent for module in member.plugin.modules}
        for entry in list(flattened(patch)):
            if isinstance(rows := entry.get("config" if entry.get("group") else "insert"), list):
                rows[:] = [
                    r for r in rows if not (isinstance(r, dict) and r.get("name") in modules)
                ]
        return patch

    def _moved(self, value: Any, below_home: Callable[[str], object]) -> Any:
        """With each path into the user's folders turned into one into the throwaway home."""
        if isinstance(value, dict):
            return {key: self._moved(item, below_home) for key, item in value.items()}
        if isinstance(value, list):
            return [self._moved(item, below_home) for item in value]
        for real, own in self.real_places.items():
            if isinstance(value, str) and f"{value}/".startswith(f"{real}/"):
                return below_home(own + value.removeprefix(real))
        return value


def copy_of(home: UserHome, profile: UserProfile, kind: ProfileName, root: Path) -> ProfileCopy:
    """The home is read once, since a host may be running in it."""
    own = root / ".dsh/profiles" / kind
    own.mkdir(parents=True)
    for name in ("compatibility.json", "pnpm-workspace.yaml"):
        if (profile.directory / name).is_file():
            shutil.copyfile(profile.directory / name, own / name)
    _copy_tree(profile.directory / "node_modules", own / "node_modules")
    patch = [
        e for e in deepcopy(profile.patch) if not _TIES_TO_THE_WORLD.fullmatch(str(e.get("id")))
    ]
    for row in rows_in(patch):
        if row["name"].endswith("/dsh-mcp-client"):  # its server is out of a confined host's reach
            row["disabled"] = True
    patch, members = _with_made_up_secrets(patch), {}
    for number, member in enumerate(profile.members):
        place = root / _LINKED / str(number)
        if member.source.is_file():
            member = _with_its_file_copied(member, home, patch, place, own)
        elif not (installed := own / "node_modules" / member.name).exists():
            # Added with `link:`. The probes know a plugin's code by this end of its path.
            _copy_tree(member.source, package := place / "node_modules" / member.name)
            installed.parent.mkdir(parents=True, exist_ok=True)
            installed.symlink_to(os.path.relpath(package, installed.parent))
        members[member.name] = member
    settings = {k: v for k, v in home.settings.items() if not _TIES_TO_THE_WORLD.fullmatch(k)}
    settings = _with_made_up_secrets(settings)
    places = {str(home.path): "/.dsh", str(Path.home()): ""}
    return ProfileCopy(
        root,
        profile.name,
        kind,
        members,
        profile.manifest,
        patch,
        settings,
        home.private_values,
        places,
    )


def _with_made_up_secrets(value: Any, name: str = "") -> Any:
    """Each keeps its length and a prefix such as ``sk-``, which a plugin may insist on."""
    if isinstance(value, dict):
        return {key: _with_made_up_secrets(item, str(key)) for key, item in value.items()}
    if isinstance(value, list):
        return [_with_made_up_secrets(item, name) for item in value]
    if isinstance(value, str) and _SECRET_NAME.search(name):
        return re.sub(r"(^[A-Za-z]{2,6}[-_ ])|\w", lambda found: found[1] or "0", value)
    return value


def _with_its_file_copied(
    member: Member, home: UserHome, patch: list[Row], place: Path, profile: Path
) -> Member:
    """A module that a row names by its path comes with the package or the scripts around it."""
    file = member.source
    shared = (*home.path.parents, home.path, Path.home(), *(p.directory for p in home.profiles))
    around = list(takewhile(lambda folder: folder not in shared, file.parents))
    package = next((folder for folder in around[:3] if (folder / "package.json").is_file()), None)
    if file.is_relative_to(home.path / "profiles"):  # from there it finds the profile's packages
        place = profile / "node_modules/.own" / place.name
    if package:
        _copy_tree(package, place)
    else:
        place.mkdir(parents=True)
        for script in filter(Path.is_file, file.parent.glob("*.*[jt]s")):
            shutil.copyfile(script, place / script.name)
    module = "./" + os.path.relpath(place / file.relative_to(package or file.parent), profile)
    for row in rows_in(patch):
        if row["name"] == str(file):
            row["name"] = module
    folder = f"/{place.parent.name}/{place.name}/"
    return replace(
        member, plugin=msgspec.structs.replace(member.plugin, modules=[module], folder=folder)
    )


def _copy_tree(source: Path, destination: Path) -> None:
    """Without credentials, and without the links that lead out of it."""
    top = source.resolve()

    def left_out(parent: str, names: list[str]) -> list[str]:
        def is_unfit(path: Path) -> bool:
            if not path.is_symlink():
                return not (path.is_file() or path.is_dir())
            return path.readlink().is_absolute() or not path.resolve().is_relative_to(top)

        return [n for n in names if _NEVER_COPIED.fullmatch(n) or is_unfit(Path(parent, n))]

    if source.is_dir():
        shutil.copytree(source, destination, symlinks=True, ignore=left_out)


def _link_tree(source: Path, destination: Path) -> None:
    """Packages can be large, so the homes share the files of the copy."""
    if source.is_dir():
        shutil.copytree(source, destination, symlinks=True, copy_function=os.link)
    else:
        destination.mkdir(parents=True)
