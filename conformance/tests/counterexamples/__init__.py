"""For each contract, the change to the real trace of its first scenario that breaks its promise."""

from importlib import import_module

from dsh_conformance.suites.run.catalog import AREAS

COUNTEREXAMPLES = {
    f"{area.name}.{name}": edit
    for area in AREAS
    for name, edit in import_module(f"{__name__}.{area.name.replace('-', '_')}").EDITS.items()
}
