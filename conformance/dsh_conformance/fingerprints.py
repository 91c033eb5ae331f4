"""Versions of the parts that have no number: short hashes of their files."""

import hashlib
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from dsh_conformance.bundled import bundled

_PACKAGE = Path(__file__).parent
_SOURCE = {".py", ".toml", ".txt", ".js", ".mjs", ".cjs", ".json", ".yml"}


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
    """Of what runs inside the host."""
    return _hash([bundled("probes"), *sorted(bundled("fixtures").glob("reference-*"))])


@cache
def suite() -> str:
    """Of what turns traces into verdicts."""
    return _hash(_PACKAGE / name for name in ("suite", "check", "known.toml"))
