"""Importing a module adds its checks, in the order of a report."""

from importlib import import_module

from dsh_conformance.check.finding import CHECKS

for _module in ("package", "load", "api", "behaviour", "process", "sessions"):
    import_module(f"{__name__}.{_module}")

__all__ = ["CHECKS"]
