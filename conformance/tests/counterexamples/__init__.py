"""For each contract, the change to the real trace of its first scenario that breaks its promise."""

from importlib import import_module

from dsh_conformance.suites.run.catalog import AREAS
from support.edits import at, change


def _edits_of(area):
    if area.snapshot_kinds or area.is_optional:
        return import_module(f"{__name__}.{area.name.replace('-', '_')}").EDITS
    # The contracts of the plugin API all compare facts. Their real counterexamples are broken hosts.
    other_facts = change(at("experiment/end", -1), facts={"answers": ["another"]})
    return {rule.id.partition(".")[2]: other_facts for rule in area.rules}


COUNTEREXAMPLES = {
    f"{area.name}.{name}": edit for area in AREAS for name, edit in _edits_of(area).items()
}
