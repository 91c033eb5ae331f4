"""Finds the JavaScript that ships with the package."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent


def bundled(relative: str) -> Path:
    """Where a path of the repository, such as ``probes/guard.cjs``, is in this installation."""
    in_wheel = _PACKAGE / "_bundled"
    return (in_wheel if in_wheel.is_dir() else _PACKAGE.parents[1]) / relative
