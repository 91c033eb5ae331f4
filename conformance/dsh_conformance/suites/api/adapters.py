from dsh_conformance.protocol.actions import Form
from dsh_conformance.suites.api.declare import (
    EVERY_FORM,
    FROM_0_1_2,
    FROM_0_1_5,
    LISTENERS,
    NEW_SESSION,
    ApiArea,
)

api = ApiArea(
    "adapters",
    "A plugin's model adapters, and the waterfalls around each request.",
    source="docs/subsystems/llm-streaming.md",
)
AGENT = "docs/subsystems/core.md"
# An `llm/stream` listener must return the stream itself, so it cannot be an async function.
OF_A_STREAM: tuple[Form, ...] = ("plain", "prepended", "one-of-several")

api.contract(
    "adapter-serves-its-providers",
    "An adapter's providers are listed, and a call to one reaches it.",
    {"listed": ["probe-a", "probe-b"], "kind": "stop", "text": ["answer"]},
)
api.contract(
    "bad-adapter-is-refused",
    "A taken provider gives `DUPLICATE_ADAPTER`, a bare `{stream}` throws, and neither adds anything.",
    {"taken": "DUPLICATE_ADAPTER", "onlyStream": "refused", "listed": ["probe"]},
)
api.contract(
    "leaves-with-its-plugin",
    "After its plugin unloads, a provider is not listed, and calls end in `NO_ADAPTER`.",
    {"before": ["probe"], "after": [], "kind": "error", "code": "NO_ADAPTER"},
)
api.contract(
    "change-is-announced",
    "`llm/adapters-updated` fires after a provider has come, and after it has gone.",
    {"heard": [["probe"], []]},
)
api.contract(
    "model-facts-are-passed-on",
    "`listModels` and `resolveModelInfo` pass on `inputModalities`, and the latter `contextWindow`.",
    {"listed": ["text", "image"], "resolved": ["text", "image"], "window": 500_000},
)
api.contract(
    "image-reaches-only-a-model-that-takes-it",
    "A model that declares `image` gets the block; one that does not gets text in its place.",
    {"text": ["text"], "vision": ["image"]},
    hosts=FROM_0_1_2,
)
api.contract(
    "throwing-adapter-ends-the-stream",
    "An adapter that throws ends the stream as `error`, with an `LlmError`'s code or `UNKNOWN`.",
    {"kinds": ["error", "error"], "codes": ["UNKNOWN", "AUTH"]},
)
api.contract(
    "stream-listener-sees-every-call",
    "`llm/stream` sees the loop's calls, frozen and with `sessionId`, and those of plugins.",
    {"seen": ["loop, frozen", "plugin"]},
    (*OF_A_STREAM, "child-session"),
)
api.contract(
    "stream-listener-can-answer",
    "An `llm/stream` listener can answer in place of the adapter.",
    {"reason": "completed", "requests": 0, "answer": ["instead"]},
    (*OF_A_STREAM, "later-turn"),
)
api.contract(
    "stream-listeners-error-reaches-the-caller",
    "If an `llm/stream` listener throws, so does the caller's loop.",
    {"outcome": "refused"},
)
api.contract(
    "request-listener-picks-the-model",
    "What `agent/request` returns is the model that is called and logged.",
    {"called": "chosen", "logged": "chosen"},
    EVERY_FORM,
    source=AGENT,
)
api.contract(
    "choice-of-model-outlasts-the-listener",
    "The next turn starts from the model that was last chosen.",
    {"called": "other"},
    NEW_SESSION,
    source=AGENT,
)
api.contract(
    "request-error-listener-can-retry",
    "`agent/request-error` gets the failure, and `retry` has the request sent again.",
    {"codes": ["AUTH"], "reason": "completed", "requests": 2},
    LISTENERS,
    source=AGENT,
)
api.contract(
    "failed-request-is-announced",
    "A request that fails for good fires `agent/error`, and ends the turn as `error`.",
    {"heard": ["AUTH"], "reason": "error"},
    source=AGENT,
)
api.contract(
    "answer-is-streamed-to-listeners",
    "`agent/assistant-stream` carries each piece of the answer.",
    {"deltas": ["streamed"]},
    ("plain", "on-the-agent"),
    hosts=FROM_0_1_5,
    source=AGENT,
)
