"""The memory area. Importing a module adds its contracts."""

from importlib import import_module

from dsh_conformance.suite.areas.memory.common import area

for _module in ("capture", "distil", "vault", "recall", "durability"):
    import_module(f"{__name__}.{_module}")

__all__ = ["area"]
