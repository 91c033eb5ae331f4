"""The config that a row already has. A patch replaces it whole, so ours must carry it along."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any

import yaml

from dsh_conformance.launch.home import Home
from dsh_conformance.protocol.overlay import Row
from dsh_conformance.toolchain import sources
from dsh_conformance.toolchain.cell import Dsh

_PATCH = "cordis.patch.yml"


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


def keeping_config(rows: Sequence[Row], dsh: Dsh, home: Home, profile: str) -> list[Row]:
    """Our keys replace the host's defaults, and give way to what a plugin or a user has set."""
    hosts, others = _patches(dsh, home, profile)
    merged = []
    for row in rows:
        if "config" in row:
            defaults, chosen = _config_in(hosts, row["id"]), _config_in(others, row["id"])
            config = (
                row["config"] | chosen if chosen is not None else (defaults or {}) | row["config"]
            )
            row = row | {"config": config}
        merged.append(row)
    return merged


def _patches(dsh: Dsh, home: Home, profile: str) -> tuple[list[Path], list[Path]]:
    """Those of the host's own bundles, and all others, in the order in which they apply."""
    folder = home.profile(profile)
    hosts: list[Path] = []
    others: list[Path] = []
    bundles = _at(sources.manifest_of(folder), "dsh", "profile", "bundles")
    for name in bundles if isinstance(bundles, list) else ["@deepseek-ai/dsh-base"]:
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


def _config_in(patches: Sequence[Path], row_id: str) -> dict[str, Any] | None:
    config = None
    for patch in patches:
        # The host itself reports a patch that it cannot read.
        with suppress(OSError, ValueError, RecursionError, yaml.YAMLError):
            if patch.is_file() and row_id in (text := patch.read_text(encoding="utf-8-sig")):
                for entry in _entries(text):
                    if entry.get("id") == row_id and isinstance(entry.get("config"), dict):
                        config = entry["config"]
    return config


@lru_cache(maxsize=16)
def _entries(patch: str) -> list[Row]:
    return list(_flattened(yaml.load(patch, _PatchLoader)))


def _flattened(entries: object) -> Iterator[Row]:
    for entry in entries if isinstance(entries, list) else ():
        if isinstance(entry, dict):
            yield entry
            yield from _flattened(entry.get("insert") or entry.get("config"))
