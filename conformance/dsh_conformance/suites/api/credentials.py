from dsh_conformance.suites.api.declare import FROM_0_1_2, FROM_0_2_1, UP_TO_0_1_5, ApiArea

api = ApiArea(
    "credentials",
    "Keys that a plugin stores and reads.",
    source="docs/subsystems/credentials.md",
    profile="web",
)

api.contract(
    "environment-is-read",
    "`resolve` finds a variable of the environment, with the source `env`.",
    {"source": "env", "isItsValue": True},
)
api.contract(
    "change-shows-in-the-next-read",
    "A `set`, a second `set` and an `unset` each show in the very next read.",
    {"reads": ["none", "first file", "second file", "none"]},
)
api.contract(
    "description-holds-no-value",
    "`describe` says that a key is configured, and does not hold its value.",
    {"configured": True, "holds": []},
)
api.contract(
    "change-is-announced",
    "`set` and `unset` fire `credentials/reference-updated`, with the name and not the value.",
    {"names": ["PROBE_NAME", "PROBE_NAME"], "holds": []},
    hosts=FROM_0_1_2,
)
api.contract(
    "empty-value-is-refused",
    "An empty value is refused, and the old one stays.",
    {"outcome": "refused", "read": "old file"},
)
api.contract(
    "file-is-private",
    "One file holds the value, and only its owner can read it.",
    {"modes": ["600"]},
)
api.contract(
    "stored-value-outranks-the-environment",
    "A stored value wins over a variable of the same name.",
    {"outcome": "accepted", "read": "stored file"},
    hosts=FROM_0_2_1,
)
api.contract(
    "environment-cannot-be-overwritten",
    "`set` is refused for a name that the environment has, which goes on winning.",
    {"outcome": "refused", "read": "env"},
    hosts=UP_TO_0_1_5,
)
