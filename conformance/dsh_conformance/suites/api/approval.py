from dsh_conformance.suites.api.declare import (
    EVERY_FORM,
    FROM_0_1_2,
    LISTENERS,
    NEW_SESSION,
    ApiArea,
)

api = ApiArea(
    "approval",
    "Asking the user before a tool runs. Whatever goes wrong, the tool must not run.",
    source="docs/subsystems/approval.md",
)


def _refused(outcome: str) -> dict[str, object]:
    """The body does not run, the model is told so, and the turn goes on."""
    return {"ran": 0, "isError": True, "reason": "completed", "decided": [outcome]}


api.contract(
    "allowed-call-runs",
    "An `ask` raises `approval/request` with its reason, and `allowed-once` runs the body.",
    {"asked": ["probe because"], "ran": 1, "isError": False, "decided": ["allowed-once"]},
    ("plain", "async", "on-the-agent", "later-turn"),
)
api.contract(
    "allowance-holds-for-one-call",
    "After `allowed-once` the next call is asked about again.",
    {"ran": 1, "unused": []},
)
api.contract(
    "rejected-call-does-not-run",
    "After `rejected` the body does not run, and the turn goes on.",
    _refused("rejected"),
    EVERY_FORM,
)
api.contract(
    "no-listener-fails-closed",
    "With nobody to answer, the outcome is `unavailable`, and the body does not run.",
    _refused("unavailable"),
)
api.contract(
    "throwing-listener-fails-closed",
    "A listener that throws counts as `unavailable`.",
    _refused("unavailable"),
    ("plain", "async"),
)
api.contract(
    "unknown-answer-fails-closed",
    "An answer that is no known outcome counts as `unavailable`.",
    _refused("unavailable"),
)
api.contract(
    "call-with-no-agent-fails-closed",
    "A call that has no agent to ask through does not run.",
    {"isError": True, "ran": 0},
)
api.contract(
    "policy-never-asks-nobody",
    "Under the policy `never` the outcome is `rejected`, and nobody is asked.",
    _refused("rejected") | {"asked": []},
    NEW_SESSION,
)
api.contract(
    "cancelled-turn-outranks-a-late-answer",
    "If the turn is cancelled while the question is open, the outcome is `cancelled`.",
    {"ran": 0, "reason": "aborted", "decided": ["cancelled"]},
)
api.contract(
    "request-outside-a-turn-is-refused",
    "`approval.request` rejects when no turn is open.",
    {"outcome": "refused"},
)
api.contract(
    "question-gets-a-listeners-answer",
    "`userQuestions.ask` gives what `user-questions/request` answers, or `NO_PROVIDER`.",
    {"unanswered": "NO_PROVIDER", "answer": ["this"]},
    LISTENERS,
    hosts=FROM_0_1_2,
    source="docs/subsystems/user-questions.md",
)
