"""Versions of the parts that have no number: short hashes of their files."""

import hashlib
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from dsh_conformance.bundled import bundled

_PACKAGE = Path(__file__).parent
_OWN_PLUGINS = ("sensor-test", "reference-memory", "reference-observer")
_SOURCE = {".py", ".toml", ".txt", ".js", ".mjs", ".cjs", ".json", ".yml", ".sh"}


def _hash(roots: Iterable[Path]) -> str:
    digest = hashlib.sha256()
    for root in roots:
        for path in sorted(root.rglob("*")) if root.is_dir() else [root]:
            name = path.relative_to(root.parent)
            if path.suffix in _SOURCE and "test" not in name.parts:
                digest.update(f"{name.as_posix()}\0{path.read_text(encoding='utf-8')}\0".encode())
    return digest.hexdigest()[:12]


@cache
def probes() -> str:
    """The hash of what runs inside the host."""
    return _hash([bundled("probes"), *(bundled(f"fixtures/{name}") for name in _OWN_PLUGINS)])


@cache
def suite() -> str:
    """The hash of what turns traces into verdicts."""
    return _hash(_PACKAGE / name for name in ("suites", "engine", "protocol", "known.toml"))


@cache
def whole_tool() -> str:
    return _hash([_PACKAGE]) + probes()
