from dsh_conformance.suites.api.declare import (
    EVERY_FORM,
    FROM_0_2_1,
    LISTENERS,
    NEW_SESSION,
    PLAIN,
    TURNS,
    ApiArea,
)

api = ApiArea(
    "tools",
    "A plugin's tools, and the pipeline that every call goes through.",
    source="docs/subsystems/tools.md",
)
PIPELINE = "docs/tool-execution-pipeline.md"

api.contract(
    "is-offered-to-the-model",
    "The model is offered a registered tool, with its description and parameters.",
    {"description": ["description"], "required": ["word"]},
    TURNS,
)
api.contract(
    "model-is-shown-what-render-made",
    "The body gets the arguments, and the result is what `render` made of its value.",
    {"isError": False, "told": ["got this"]},
    PLAIN + TURNS,
)
api.contract(
    "body-knows-its-agent",
    "`exec.agent` is the agent that called.",
    {"told": ["the caller"]},
    ("later-turn", "child-session"),
)
api.contract(
    "bad-definition-is-refused",
    "`register` throws for a taken name, for no `output`, and for the name `run_code`.",
    {"takenName": "refused", "noOutput": "refused", "reservedName": "refused"},
)
api.contract(
    "leaves-with-its-plugin",
    "After its plugin unloads, a tool is not offered, and a call gives `UNKNOWN_TOOL`.",
    {"before": ["probe"], "after": [], "code": "UNKNOWN_TOOL"},
)
api.contract(
    "change-is-announced",
    "`tools/change` fires when a tool comes and when it goes.",
    {"onRegister": True, "onDispose": True},
)
api.contract(
    "restriction-hides-from-one-agent",
    "`restrict({deny})` on an agent's context takes a tool from that agent alone.",
    {"code": "UNKNOWN_TOOL", "ran": 0, "own": [], "others": ["probe"]},
    NEW_SESSION,
)
api.contract(
    "agents-listener-hears-only-its-agent",
    "A listener on one agent's context has no say in another agent's calls.",
    {"isError": False, "told": ["value"]},
    NEW_SESSION,
    source="docs/subsystems/scope.md",
)
api.contract(
    "stages-run-in-order",
    "The order is pre-execute, guards, execute, the body, post-execute, result.",
    {"order": ["pre-execute", "guard", "execute", "body", "post-execute", "result"]},
    EVERY_FORM,
    source=PIPELINE,
)
api.contract(
    "arguments-are-frozen",
    "The arguments are frozen, at every depth.",
    {"told": ["true true"]},
    (*PLAIN, "later-turn"),
)
api.contract(
    "result-listener-cannot-spoil-the-call",
    "A `tools/result` listener that throws changes nothing, and the others still hear.",
    {"isError": False, "told": ["value"], "heard": ["value"]},
    (*LISTENERS, "later-turn"),
    source=PIPELINE,
)
api.contract(
    "throwing-body-gives-an-error-result",
    "A body that throws gives an error result with its message.",
    {"isError": True, "told": ["cause"]},
    (*PLAIN, "later-turn"),
)
api.contract(
    "throwing-gate-keeps-the-body-from-running",
    "A `tools/pre-execute` listener that throws gives an error result, and the body does not run.",
    {"isError": True, "ran": 0},
    (*LISTENERS, "later-turn"),
    source=PIPELINE,
)
api.contract(
    "wrong-arguments-are-refused",
    "With `defineTool`, wrong arguments give `INVALID_ARGS`, and the body does not run.",
    {"codes": ["INVALID_ARGS", "INVALID_ARGS", None], "ran": 1},
)
api.contract(
    "value-off-its-schema-is-refused",
    "A value off its schema, or with an `undefined` member, gives `INVALID_TOOL_OUTPUT`.",
    {"wrongType": "INVALID_TOOL_OUTPUT", "undefinedMember": "INVALID_TOOL_OUTPUT"},
)
api.contract(
    "deny-keeps-the-body-from-running",
    "A `deny` from `tools/pre-execute` keeps the body from running, and its reason is the result.",
    {"isError": True, "told": ["reason"], "ran": 0},
    EVERY_FORM,
    source=PIPELINE,
)
api.contract(
    "cancel-keeps-the-body-from-running",
    "A `cancel` from `tools/pre-execute` gives `ABORTED_BEFORE_DISPATCH`.",
    {"code": "ABORTED_BEFORE_DISPATCH", "ran": 0},
    LISTENERS,
    hosts=FROM_0_2_1,
)
api.contract(
    "denied-call-reaches-post-execute",
    "`tools/post-execute` also runs for a denied call, which stays an error.",
    {"isError": True, "told": ["afterwards"], "ran": 0},
    (*PLAIN, "later-turn"),
    source=PIPELINE,
)
api.contract(
    "guard-outranks-an-allow",
    "A guard's refusal holds although a listener has allowed the call.",
    {"isError": True, "told": ["guarded"], "ran": 0},
    (*PLAIN, "on-the-agent", "later-turn"),
    source=PIPELINE,
)
api.contract(
    "execute-listener-can-answer-for-the-body",
    "A `tools/execute` listener can give the result in place of the body.",
    {"isError": False, "told": ["instead"], "ran": 0},
    (*LISTENERS, "later-turn"),
    source=PIPELINE,
)
api.contract(
    "post-execute-can-block",
    "A `block` from `tools/post-execute` makes its feedback the error result.",
    {"isError": True, "told": ["feedback"], "ran": 1},
    EVERY_FORM,
    source=PIPELINE,
)
api.contract(
    "post-execute-can-replace-the-content",
    "An `accept` with `content` replaces what the model is shown.",
    {"isError": False, "told": ["content"]},
    (*LISTENERS, "later-turn"),
    source=PIPELINE,
)
api.contract(
    "post-execute-can-replace-the-value",
    "An `accept` with a `value` has that rendered instead.",
    {"isError": False, "told": ["new value"]},
    LISTENERS,
    source=PIPELINE,
)
api.contract(
    "post-execute-can-add-context",
    "`additionalContexts` reach the model after the result.",
    {"told": ["value", "context"]},
    ("later-turn",),
    source=PIPELINE,
)
api.contract(
    "body-can-conclude-the-turn",
    "After `exec.concludeTurn()` the turn completes with no further request.",
    {"reason": "completed", "requests": 1},
)
api.contract(
    "timeout-aborts-the-body",
    "`timeoutMs` aborts `exec.signal`, waits for the body, and gives `TOOL_TIMEOUT`.",
    {"code": "TOOL_TIMEOUT", "seen": ["aborted", "body ended"]},
)
api.contract(
    "cancelled-turn-aborts-the-body",
    "Cancelling the turn aborts `exec.signal`, and gives `ABORTED`.",
    {"aborted": True, "code": "ABORTED", "reason": "aborted"},
)
api.contract(
    "aborted-call-is-not-dispatched",
    "A call whose signal is already aborted gives `ABORTED_BEFORE_DISPATCH`.",
    {"code": "ABORTED_BEFORE_DISPATCH", "ran": 0},
)
api.contract(
    "calls-run-one-at-a-time",
    "The calls of one step run one after another, unless the tool says otherwise.",
    {"order": ["a begins", "a ends", "b begins", "b ends"], "told": ["a", "b"]},
)
api.contract(
    "safe-calls-overlap",
    "Calls for which `isConcurrencySafe` is true overlap, and their results keep the model's order.",
    {"order": ["a begins", "b begins", "b ends", "a ends"], "told": ["a", "b"]},
)
