"""The tape area. Importing a module adds its contracts."""

from importlib import import_module

from dsh_conformance.suites.host.tape.definition import area

for _module in ("cold", "agreement"):
    import_module(f"{__name__}.{_module}")

__all__ = ["area"]
