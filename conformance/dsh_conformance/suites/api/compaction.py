from dsh_conformance.suites.api.declare import FROM_0_2_1, NEW_SESSION, ApiArea

api = ApiArea(
    "compaction",
    "`compaction.compactNow`, and what plugins see of it.",
    source="docs/subsystems/compaction.md",
)

api.contract(
    "is-logged-in-order",
    "The log gets `compaction/start`, `compaction/summary`, a `user/message` and `compaction/end`.",
    {
        "outcome": "accepted",
        "log": ["compaction/start", "compaction/summary", "user/message", "compaction/end"],
    },
)
api.contract(
    "request-states-its-purpose",
    "Its model call, and no other, has `purpose: 'compaction'`.",
    {"purposes": [False, True]},
)
api.contract(
    "summary-replaces-the-old-text",
    "The next request has the summary, and not the old text.",
    {"shown": ["summary"]},
    ("later-turn", "child-session"),
)
api.contract(
    "log-keeps-the-old-events",
    "The old messages stay in the log.",
    {"logged": ["old", "summary"]},
    NEW_SESSION,
)
api.contract(
    "summary-is-not-the-users",
    "The summary's message does not have the source `user`.",
    {"holds": ["summary"], "isTheUsers": False},
)
api.contract(
    "empty-session-gives-null",
    "An empty session gives `null`, and no model is called.",
    {"isNull": True, "requests": 0},
    NEW_SESSION,
)
api.contract(
    "failure-loses-nothing",
    "A failure rejects, ends in `compaction/end` with `error`, and leaves the old text.",
    {
        "outcome": "refused",
        "log": ["compaction/start", "compaction/end"],
        "error": "string",
        "shown": ["old"],
    },
    NEW_SESSION,
)
api.contract(
    "busy-agent-is-refused",
    "An agent in a turn is refused as `busy`, and its turn goes on.",
    {"code": "busy", "reason": "completed"},
)
api.contract(
    "error-listener-can-have-it-tried-again",
    "If a `compaction/summary-error` listener returns true, the summary is asked for again.",
    {"outcome": "accepted", "last": "compaction/end", "error": "undefined"},
    hosts=FROM_0_2_1,
)
