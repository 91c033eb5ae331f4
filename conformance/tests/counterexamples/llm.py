from support.edits import add, at, change, drop, move

FINISH = at("llm/chunk", type="finish")
USAGE = at("llm/chunk", type="usage")
SETTLED = at("llm/settled")
FAILURES = ("empty-route", "http-401", "http-429", "http-500", "cut-body", "early-end", "bad-json")

EDITS = {
    "stream-is-async-iterable": change(at("llm/returned"), thenable=True),
    "never-throws": add("llm/threw", before=SETTLED),
    "one-terminal-chunk-comes-last": add("llm/chunk", type="finish", before=SETTLED),
    "stop-ends-in-terminal-chunk": drop(FINISH),
    "reasoning-ends-in-terminal-chunk": change(at("llm/chunk", type="block-end"), block="text"),
    "tool-calls-ends-in-terminal-chunk": change(FINISH, reason="stop"),
    "token-limit-ends-in-terminal-chunk": change(FINISH, reason="stop"),
    "abort-ends-in-terminal-chunk": change(FINISH, reason="error"),
    "timeout-ends-in-terminal-chunk": change(FINISH, code="TIMEOUT"),
    **{f"{case}-ends-in-terminal-chunk": change(FINISH, code="UNKNOWN") for case in FAILURES},
    "usage-precedes-finish": move(USAGE, before=SETTLED),
    "usage-is-the-models": change(USAGE, outputTokens=0),
    "blocks-are-balanced": drop(at("llm/chunk", type="block-end")),
    "abort-and-timeout-differ-only-in-signal": change(FINISH, code="CANCELLED"),
    "abort-does-not-wait-for-the-server": move(at("gate/released"), before=FINISH),
}
