"""The memory area. Importing a module adds its contracts."""

from importlib import import_module

from dsh_conformance.suites.memory.definition import area

for _module in ("loading", "capture", "distil", "vault", "recall", "durability"):
    import_module(f"{__name__}.{_module}")

__all__ = ["area"]
