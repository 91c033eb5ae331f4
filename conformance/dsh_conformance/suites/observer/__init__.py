"""The observer area. Importing a module adds its contracts."""

from importlib import import_module

from dsh_conformance.suites.observer.definition import area

for _module in ("spawning", "supervising"):
    import_module(f"{__name__}.{_module}")

__all__ = ["area"]
