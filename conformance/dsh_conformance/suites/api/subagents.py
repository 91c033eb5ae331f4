from dsh_conformance.suites.api.declare import NEW_SESSION, ApiArea

api = ApiArea(
    "subagents",
    "Children that a plugin starts, with `start` or, from 0.2.1, `startActivation`.",
    source="docs/subsystems/subagent.md",
)

api.contract(
    "result-is-the-childs-answer",
    "`result` gives the child's last message, and why it stopped.",
    {"stopReason": "completed", "output": ["of the child"]},
    ("later-turn",),
)
api.contract(
    "failed-child-resolves-with-an-error",
    "If the child's turn fails, `result` resolves with the reason `error`.",
    {"stopReason": "error"},
)
api.contract(
    "child-runs-on-its-parents-model",
    "A child runs on its parent's provider and model.",
    {"provider": "conformance", "model": "text"},
    NEW_SESSION,
)
api.contract(
    "child-can-have-another-model", "`agentOptions` give a child another model.", {"model": "other"}
)
api.contract("spawn-starts-empty", "A child of `spawn` sees only its task.", {"shown": ["task"]})
api.contract(
    "fork-sees-the-finished-turns",
    "A child of `fork` sees its parent's finished turns, and then its task.",
    {"shown": ["prompt", "answer", "task"]},
    NEW_SESSION,
)
api.contract(
    "header-names-the-parent",
    "A child's header has `origin: 'subagent'`, `parentSession` and `delegationDepth`.",
    {"origin": "subagent", "namesTheParent": True, "depth": 1},
)
api.contract(
    "start-and-end-pair-up",
    "`subagent/start` and `subagent/end` pair up, and the latter has the reason and the last message.",
    {"starts": 1, "ends": [[True, "completed", "of the child"]]},
)
api.contract(
    "depth-is-limited",
    "A child that would be deeper than `maxDepth` is refused.",
    {"outcome": "refused"},
)
api.contract(
    "unknown-provider-is-refused",
    "An unknown provider gives `NO_PROVIDER`.",
    {"code": "NO_PROVIDER"},
)
api.contract(
    "child-cannot-ask-for-approval",
    "A child's call that needs approval is rejected, whoever would allow it.",
    {"decided": ["rejected"], "ran": 0},
)
api.contract(
    "dispose-stops-the-child",
    "`dispose()` aborts the child's request, and `result` gives the reason `aborted`.",
    {"stopReason": "aborted", "aborted": True},
)
