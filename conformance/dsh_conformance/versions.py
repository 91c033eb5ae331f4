"""The pinned versions, and how DSH's versions are spelled and ordered."""

import re
from functools import cache
from pathlib import Path
from typing import Literal

import msgspec
from packaging.specifiers import SpecifierSet
from packaging.version import InvalidVersion, Version

Registry = Literal["npm", "pypi"]

_VERSION = re.compile(r"v?(\d+\.\d+\.\d+)([-+.a-zA-Z][-+.0-9a-zA-Z]*)?", re.ASCII)
_PRERELEASE = re.compile(r"[-.]?(alpha|beta|rc|a|b)\.?(\d+)")
_STAGES = {"a": "alpha", "b": "beta"}


class Known(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    default_dsh: list[str]
    default_nodes: list[str]
    supported_nodes: list[str]
    tool_node: str
    pnpm: str
    plugin_pnpm: str
    playwright: str
    first_wheel: str
    dsh: dict[str, Registry]
    nodes: dict[str, str]
    misplaced: dict[str, list[str]]


@cache
def known() -> Known:
    return msgspec.toml.decode(Path(__file__).with_name("known.toml").read_bytes(), type=Known)


def canonical(text: str) -> str | None:
    """The npm spelling of a version (``0.2.1rc2`` is ``0.2.1-rc.2``), or None if it is not one."""
    version = _VERSION.fullmatch(text)
    if version is None:
        return None
    release, suffix = version[1], version[2] or ""
    if stage := _PRERELEASE.fullmatch(suffix):
        suffix = f"-{_STAGES.get(stage[1], stage[1])}.{stage[2]}"
    return release + suffix


def order(version: str) -> Version:
    """A sort key. Tags that Python does not know, such as ``-next.1``, precede their release."""
    try:
        return Version(version)
    except InvalidVersion:
        # As a local label, the tag is compared part by part, and its numbers as numbers.
        parts = re.findall(r"[0-9a-zA-Z]+", version)
        return Version(f"{'.'.join(parts[:3])}.dev0+{'.'.join(parts[3:]) or 0}")


def reference_version(version: str) -> str:
    """The known version that is nearest by number: the version itself, or else an older one."""
    candidates = sorted(known().dsh, key=order)
    older = [candidate for candidate in candidates if order(candidate) <= order(version)]
    return older[-1] if older else candidates[0]


def node_matches(version: str, specifier: str) -> bool:
    return SpecifierSet(specifier).contains(order(version), prereleases=True)


def node_is_supported(version: str) -> bool:
    return any(node_matches(version, specifier) for specifier in known().supported_nodes)
