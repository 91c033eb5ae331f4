"""Reads what a user's DSH home holds. Nothing here writes to it."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

import msgspec
import yaml

from dsh_conformance import sessionlog
from dsh_conformance.errors import HarnessError, UsageError
from dsh_conformance.launch.boot import ProfileName
from dsh_conformance.launch.layers import flattened, parse_patch
from dsh_conformance.plugins.plugin import Plugin
from dsh_conformance.plugins.reading import own_files, read_installed
from dsh_conformance.protocol.overlay import Row
from dsh_conformance.toolchain import sources
from dsh_conformance.userfiles import read_text
from dsh_conformance.versions import canonical, order

PATCH = "cordis.patch.yml"
SETTINGS = "settings.yaml"
_HOSTS_SCOPE = "@deepseek-ai/"
# In this order: an old headless profile has both bundles.
_KINDS: dict[str, ProfileName] = {
    "@deepseek-ai/dsh-headless": "headless",
    "@deepseek-ai/dsh-web-app": "web",
}
_FROM_A_REGISTRY = re.compile(r"[\w\s.^~<>=*|+-]+")
_PACKAGE = re.compile(r"(@[\w.-]+/)?[\w-][\w.-]*")


@dataclass(frozen=True)
class Member:
    """A plugin of a profile: a bundle, or rows that the user's patch inserts."""

    plugin: Plugin
    source: Path
    """Its package, or the file that its row names."""
    is_from_a_registry: bool = False
    is_a_bundle: bool = True

    @property
    def name(self) -> str:
        return self.plugin.name

    def mentions(self, name: str) -> bool:
        """Whether its own code has this name as a string."""
        literal = re.compile(rf"""["'`](plugin:)?{re.escape(name)}["'`]""".encode())
        files = [self.source] if self.source.is_file() else own_files(self.source)
        return any(literal.search(f.read_bytes()) for f in files if f.suffix.endswith(("js", "ts")))


@dataclass
class UserProfile:
    directory: Path
    manifest: dict[str, Any]
    patch: list[Row]
    """The profile's own entries and then the home's, with each module's path made absolute."""
    members: list[Member] = field(default_factory=list)
    unreadable: dict[str, str] = field(default_factory=dict)
    """Why each of these plugins could not be read."""

    @property
    def name(self) -> str:
        return self.directory.name

    @property
    def bundles(self) -> list[str]:
        with suppress(KeyError, TypeError):
            return [str(name) for name in self.manifest["dsh"]["profile"]["bundles"]]
        return []

    @property
    def kind(self) -> ProfileName | None:
        """None for an app that this tool cannot drive."""
        return next((kind for bundle, kind in _KINDS.items() if bundle in self.bundles), None)


@dataclass(frozen=True)
class UserHome:
    path: Path
    profiles: list[UserProfile]
    settings: dict[str, Any]
    logs: list[Path]

    @property
    def private_values(self) -> dict[str, Any]:
        """Every config value and setting, none of which may reach a report."""
        entries = (entry for profile in self.profiles for entry in flattened(profile.patch))
        configs = [each["config"] for each in entries if "config" in each and not each.get("group")]
        return {"config": _as_text(configs), "settings": _as_text(self.settings)}

    def last_host(self) -> str | None:
        """The DSH that has linked its packages here, unless the logs show that a later one ran."""
        linked = sources.manifest_of(self.path / "profiles" / sources.SCOPE / "dsh-base")
        version = canonical(str(linked.get("version")))
        writer = sessionlog.RULES_OF.get(max(_formats(self.logs), default=-1))
        if version and writer and order(version).release < order(writer).release:
            return version if writer == sessionlog.RULES_OF[0] else writer
        return version or writer


def read_home(path: Path) -> UserHome:
    if not any((path / name).is_dir() for name in ("profiles", "sessions")):
        raise UsageError(f"{path} is not a DSH home: it has no folder profiles or sessions")
    path = path.resolve()
    manifests = sorted(path.glob("profiles/*/package.json"))
    profiles = [_read_profile(manifest.parent, path) for manifest in manifests]
    logs = list(sessionlog.find_logs(path / "sessions")) if (path / "sessions").is_dir() else []
    return UserHome(path, profiles, _read_yaml(path / SETTINGS, dict[str, Any]) or {}, logs)


def _read_profile(directory: Path, home: Path) -> UserProfile:
    path = directory / "package.json"
    try:
        manifest = msgspec.json.decode(read_text(path), type=dict[str, Any])
    except (msgspec.DecodeError, RecursionError) as error:
        raise UsageError(f"{path} is not a profile's manifest: {error}") from error
    patch = [*_read_patch(directory / PATCH), *_read_patch(home / PATCH)]
    profile = UserProfile(directory, manifest, patch)
    dependencies = manifest.get("dependencies") or {}
    inserted: dict[str, list[Row]] = {}
    for row in rows_in(patch):
        package = _PACKAGE.match(row["name"])
        inserted.setdefault(package[0] if package else row["name"], []).append(row)
    for name in dict.fromkeys([*profile.bundles, *inserted]):
        is_the_hosts = name.startswith(_HOSTS_SCOPE) and name not in dependencies
        if is_the_hosts or any(row["name"].startswith("cordis:") for row in inserted.get(name, ())):
            continue
        try:
            profile.members.append(_member(profile, name, inserted.get(name, [])))
        except (HarnessError, OSError) as error:
            profile.unreadable[name] = str(error)
    return profile


def rows_in(patch: list[Row]) -> Iterator[Row]:
    """Those that it inserts, and that load a module."""
    rows = (row for entry in patch for row in flattened(entry.get("insert")))
    return (row for row in rows if isinstance(row.get("name"), str) and not row.get("group"))


def _member(profile: UserProfile, name: str, inserted: list[Row]) -> Member:
    is_a_file, is_a_bundle = Path(name).is_absolute(), name in profile.bundles
    source = Path(name) if is_a_file else profile.directory / "node_modules" / name
    if not (is_a_file or _PACKAGE.fullmatch(name)) or not source.exists():
        raise UsageError("the profile names it, but it is not installed")
    if is_a_file:
        plugin = Plugin(
            name=source.name if source.stem != "index" else f"{source.parent.name}/{source.name}",
            version="",
            rows=[],
            modules=[],
            patch_problem=None,
            has_bom=False,
            has_web_client=False,
        )
    else:
        plugin = msgspec.structs.replace(read_installed(source), name=name)
    if not is_a_bundle:
        plugin = msgspec.structs.replace(
            plugin, rows=[], modules=[], changes=[], patch_problem=None
        )
    plugin = msgspec.structs.replace(
        plugin,
        rows=[*plugin.rows, *(str(row["id"]) for row in inserted if "id" in row)],
        modules=[*plugin.modules, *(row["name"] for row in inserted)],
    )
    spec = (profile.manifest.get("dependencies") or {}).get(name)
    is_from_a_registry = isinstance(spec, str) and bool(_FROM_A_REGISTRY.fullmatch(spec))
    return Member(plugin, source, is_from_a_registry, is_a_bundle)


def _read_patch(path: Path) -> list[Row]:
    patch: list[Row] = _read_yaml(path, list[Row]) or []
    for row in rows_in(patch):
        if row["name"].startswith("file:"):
            row["name"] = unquote(urlsplit(row["name"]).path)
        if row["name"].startswith(("./", "../", "/")):
            row["name"] = str((path.parent / row["name"]).resolve())
    return patch


def _read_yaml(path: Path, shape: Any) -> Any:
    """The parser's own message quotes the file, which may hold a secret."""
    if not path.exists():
        return None
    try:
        return msgspec.convert(parse_patch(read_text(path)), shape | None)
    except yaml.MarkedYAMLError as error:
        line = f" at line {error.problem_mark.line + 1}" if error.problem_mark else ""
        raise UsageError(f"{path} is not YAML: there is a mistake{line}") from None
    except (yaml.YAMLError, ValueError, RecursionError, msgspec.ValidationError):
        raise UsageError(f"{path} does not have the form that DSH expects of it") from None


def _as_text(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _as_text(item) for key, item in value.items()}
    return list(map(_as_text, value)) if isinstance(value, list) else str(value)


def _formats(logs: list[Path]) -> Iterator[int]:
    for path in logs:
        with suppress(HarnessError):
            yield sessionlog.read_header(path)["version"]
