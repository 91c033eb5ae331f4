"""Importing a module adds its checks, in the order of a report."""

from importlib import import_module

from dsh_conformance.check.finding import CHECKS

_MODULES = (
    "package",
    "load",
    "api",
    "turns",
    "listeners",
    "errors",
    "tools",
    "process",
    "sessions",
)

for _module in _MODULES:
    import_module(f"{__name__}.{_module}")

__all__ = ["CHECKS"]
