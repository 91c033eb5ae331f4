"""Fits our overlay to the patches that lie below it: the host's, the plugins' and the user's."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any

import yaml

from dsh_conformance.launch.home import Home
from dsh_conformance.protocol.overlay import MODULES, Row
from dsh_conformance.toolchain import sources
from dsh_conformance.toolchain.cell import Dsh

_PATCH = "cordis.patch.yml"
_FIRST_BUNDLES = {
    "headless": ["@deepseek-ai/dsh-base", "@deepseek-ai/dsh-headless"],
    "web": ["@deepseek-ai/dsh-base", "@deepseek-ai/dsh-web-app"],
}
"""What a profile is made with at its first boot."""


class _PatchLoader(yaml.CSafeLoader):
    """Reads the YAML 1.2 of patches, in which `off` and a date are text."""

    yaml_implicit_resolvers = {
        first: [(tag, pattern) for tag, pattern in resolvers if not tag.endswith("timestamp")]
        for first, resolvers in yaml.CSafeLoader.yaml_implicit_resolvers.items()
        if first not in tuple("yYoO")
    }


_PatchLoader.add_constructor("tag:yaml.org,2002:js", lambda _, node: {"__jsExpr": node.value})
_PatchLoader.add_constructor(
    "tag:yaml.org,2002:bool",
    lambda _, node: {"true": True, "false": False}.get(node.value.lower(), node.value),
)


class Layers:
    def __init__(self, dsh: Dsh, home: Home, profile: str) -> None:
        self._hosts, self._others = map(_entries_of, _patches(dsh, home, profile))

    def id_of(self, row_id: str) -> str:
        """The id that one of the rows of `overlay.MODULES` has on this host."""
        if any(entry.get("id") == row_id for entry in self._hosts):
            return row_id
        module = re.compile(rf"@[\w-]+/{MODULES[row_id]}")
        renamed = (e for e in self._hosts if "id" in e and module.fullmatch(str(e.get("name"))))
        return next((str(entry["id"]) for entry in renamed), row_id)

    def fitted(self, row: Row) -> Row:
        """A patch replaces a row's config whole, so ours carries the earlier one along.

        Our keys replace the host's defaults, and give way to what a plugin or a user has set.
        """
        row = row | {"id": self.id_of(row["id"])}
        if "config" not in row:
            return row
        if (chosen := _config_in(self._others, row["id"])) is not None:
            return row | {"config": row["config"] | chosen}
        return row | {"config": (_config_in(self._hosts, row["id"]) or {}) | row["config"]}


def _patches(dsh: Dsh, home: Home, profile: str) -> tuple[list[Path], list[Path]]:
    """Those of the host's own bundles, and all others, in the order in which they apply."""
    folder = home.profile(profile)
    hosts: list[Path] = []
    others: list[Path] = []
    bundles = _at(sources.manifest_of(folder), "dsh", "profile", "bundles")
    for name in bundles if isinstance(bundles, list) else _FIRST_BUNDLES[profile]:
        own = sources.resolve(str(name), Path(dsh.package))
        package = own or folder / "node_modules" / str(name)
        declared = _at(sources.manifest_of(package), "dsh", "bundle", "patch")
        files = declared if isinstance(declared, list) else [declared]
        (hosts if own else others).extend(package / f for f in files if isinstance(f, str))
    others += [folder / _PATCH, home.dsh / _PATCH]
    return hosts, [patch for patch in others if home.holds(patch)]


def _at(value: Any, *keys: str) -> Any:
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def _config_in(entries: Sequence[Row], row_id: str) -> dict[str, Any] | None:
    configs = (entry.get("config") for entry in reversed(entries) if entry.get("id") == row_id)
    return next((config for config in configs if isinstance(config, dict)), None)


def _entries_of(patches: Sequence[Path]) -> list[Row]:
    entries: list[Row] = []
    for patch in filter(Path.is_file, patches):
        # The host itself reports a patch that it cannot read.
        with suppress(OSError, ValueError, RecursionError, yaml.YAMLError):
            entries += _entries(patch.read_text(encoding="utf-8-sig"))
    return entries


def parse_patch(text: str) -> Any:
    """An expression comes as the object that the host makes of it, so JSON can carry it back."""
    return yaml.load(text, _PatchLoader)


@lru_cache(maxsize=32)
def _entries(patch: str) -> list[Row]:
    return list(flattened(parse_patch(patch)))


def flattened(entries: object) -> Iterator[Row]:
    for entry in entries if isinstance(entries, list) else ():
        if isinstance(entry, dict):
            yield entry
            yield from flattened(entry.get("config" if entry.get("group") else "insert"))
