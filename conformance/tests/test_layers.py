"""Imports run one way."""

import ast
import re
from pathlib import Path

import dsh_conformance

PACKAGE = Path(dsh_conformance.__file__).parent
LAYERS = [
    {"system"},
    {"protocol"},
    {"model", "sessionlog"},
    {"toolchain"},
    {"plugins"},
    {"launch"},
    {"report"},
    {"engine"},
    {"suites"},
    {"commands"},
    {"cli", "testing"},
    {"__main__"},
]


def height(part):
    """The small modules at the top are below all layers."""
    return next((number for number, layer in enumerate(LAYERS) if part in layer), -1)


def imported_parts(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.ImportFrom) and node.module.startswith("dsh_conformance"):
            yield from node.module.split(".")[1:2] or [alias.name for alias in node.names]


def test_no_part_imports_one_above_or_beside_it():
    for path in PACKAGE.rglob("*.py"):
        part = path.relative_to(PACKAGE).parts[0].removesuffix(".py")
        assert height(part) >= 0 or path.parent == PACKAGE, f"give {part} a layer"
        for other in set(imported_parts(path)) - {part}:
            assert height(other) < max(height(part), 0), f"{path} imports {other}"


def test_only_system_asks_for_the_platform():
    asks = re.compile(
        r"sys\.platform|os\.name\b|import (fcntl|pwd|psutil|signal)\b|os\.(getuid|fork|kill)"
    )
    outside = (
        path for path in PACKAGE.rglob("*.py") if "system" not in path.relative_to(PACKAGE).parts
    )
    assert not [path for path in outside if asks.search(path.read_text(encoding="utf-8"))]
