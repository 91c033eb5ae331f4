from dsh_conformance.suites.api.declare import (
    EVERY_FORM,
    FROM_0_1_2,
    FROM_0_2_1,
    NEW_SESSION,
    TURNS,
    ApiArea,
)

api = ApiArea(
    "prompt", "What a plugin adds to the system prompt.", source="docs/subsystems/system-prompt.md"
)

api.contract(
    "sections-go-by-order",
    "Sections reach the model by ascending numeric `order`.",
    {"prompt": ["first", "middle", "last"]},
    TURNS,
)
api.contract(
    "ties-go-by-name",
    "Sections with the same `order` go by name.",
    {"prompt": ["a", "b", "c"]},
    hosts=FROM_0_1_2,
)
api.contract(
    "section-leaves-with-its-plugin",
    "After its plugin unloads, a section is not in the next request.",
    {"before": ["section"], "after": []},
)
api.contract(
    "bad-section-is-refused",
    "`section` throws for a taken name, and for no `order`.",
    {"takenName": "refused", "noOrder": "refused"},
)
api.contract(
    "changed-section-replaces-the-old-text",
    "A `text` function is asked again, and its new text replaces the old.",
    {"before": ["old"], "after": ["new"]},
)
api.contract(
    "changed-context-is-appended",
    "A context is a user message. It is added again only when it changes, and the old one stays.",
    {"contexts": ["old", "new"], "prompt": []},
    NEW_SESSION,
)
api.contract(
    "variable-is-filled-in",
    "`{{name}}` is filled from the variable of that name.",
    {"prompt": ["filled"]},
)
api.contract(
    "unknown-variable-fails-the-turn",
    "An unknown variable ends the turn as `error` before any request.",
    {"reason": "error", "requests": 0},
)
api.contract(
    "braces-can-be-kept",
    "`interpolate: false` keeps braces as they are.",
    {"reason": "completed", "kept": True},
    hosts=FROM_0_2_1,
)
api.contract(
    "empty-section-is-left-out", "A section with no text leaves no gap.", {"lineBreaks": 2}
)
api.contract(
    "agents-section-shadows-the-global-one",
    "An agent's own section replaces the global one of that name, for that agent alone.",
    {"own": ["own"], "others": ["global"]},
    NEW_SESSION,
)
api.contract(
    "complete-section-replaces-all-others",
    "A section with `complete: true` is the only one.",
    {"prompt": ["complete"]},
)
api.contract(
    "assemble-can-rewrite-the-prompt",
    "What `system-prompt/assemble` returns is what the model gets.",
    {"prompt": ["added"]},
    EVERY_FORM,
)
api.contract(
    "change-is-announced",
    "`system-prompt/change` fires when a section comes and when it goes.",
    {"onRegister": True, "onDispose": True},
)
