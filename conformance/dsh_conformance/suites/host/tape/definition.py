from dsh_conformance.engine.area import Area

area = Area(
    "tape",
    "Cold tapes: sessions that a plugin writes straight to the store, with no agent.",
    snapshot_kinds=("tape/",),
)
