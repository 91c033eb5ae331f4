from dsh_conformance.suites.host.forms import AreaOfForms

area = AreaOfForms(
    "tape",
    "Cold tapes: sessions that a plugin writes straight to the store, with no agent.",
    snapshot_kinds=("tape/",),
    source="docs/subsystems/persistence.md",
)
