from dsh_conformance.suites.api import models
from dsh_conformance.suites.api.declare import EVERY_FORM, TURNS, ApiArea

api = ApiArea(
    "lifecycle",
    "How plugins are loaded, updated and unloaded, and the life of an agent.",
    source="vendor/cordis/src/fiber.ts",
)
AGENT = "docs/subsystems/core.md"

api.contract(
    "dispose-removes-listeners-and-children",
    "`fiber.dispose()` removes the plugin's listeners and its child plugins.",
    {"before": ["parent", "child"], "after": []},
)
api.contract(
    "dispose-waits-for-disposers",
    "It waits for disposers that are async or return a promise.",
    {"ended": ["async", "promise"]},
)
api.contract(
    "disposers-start-newest-first",
    "Disposers start newest first, and do not wait for each other.",
    {"order": ["new begins", "old begins", "new ends"]},
)
api.contract(
    "throwing-disposer-stops-no-other",
    "A disposer that throws or rejects stops neither the others nor the disposal.",
    {"outcome": "accepted", "ran": 2},
)
api.contract(
    "effect-after-dispose-is-refused",
    "After disposal, `ctx.effect` and `ctx.on` throw `INACTIVE_EFFECT`.",
    {"effect": "INACTIVE_EFFECT", "on": "INACTIVE_EFFECT"},
)
api.contract(
    "failed-apply-is-undone",
    "A plugin that throws in `apply` ends in state 3, and what it had registered is gone.",
    {"outcome": "refused", "state": 3, "tool": "undefined"},
    ("plain", "async"),
)
api.contract(
    "plugin-follows-its-service",
    "A plugin is disposed when a service that it injects goes, and applied again with the next.",
    {"log": ["apply first", "dispose first", "apply second", "dispose second"], "states": [0, 0]},
)
api.contract(
    "service-must-be-injected",
    "Reading a service that was not injected throws, but `ctx.get` finds it.",
    {"property": "refused", "get": "there"},
    source="vendor/cordis/src/reflect.ts",
)
api.contract("config-gets-its-defaults", "`Config` fills in the defaults.", {"log": ["apply 1 7"]})
api.contract(
    "update-applies-the-plugin-anew",
    "`fiber.update(config)` disposes the plugin, and applies it with the new values.",
    {"log": ["dispose 1 7", "apply 2 3"]},
)
api.contract(
    "invalid-update-leaves-it-running",
    "An update with an invalid config throws, and the plugin runs on.",
    {"outcome": "refused", "log": []},
)
api.agrees_with(
    models.LISTENERS,
    "After any loads and unloads, listeners run in the order in which they were added or prepended.",
)
api.agrees_with(
    models.SERVICES,
    "After any loads and unloads, exactly the plugins whose services are all there are active.",
)
api.contract(
    "agent-and-session-are-announced",
    "A session is announced before its agent, and is disposed after it.",
    {"heard": ["session/created", "agent/created", "agent/disposed", "session/disposed"]},
    source=AGENT,
)
api.contract(
    "status-brackets-the-turn",
    "`agent/status` says `running` and then `idle` for each turn.",
    {"heard": ["running", "idle"]},
    ("async", "on-the-agent", "later-turn"),
    source=AGENT,
)
api.contract(
    "inbox-is-announced",
    "Each message is announced as inserted, and then as claimed or discarded.",
    {"heard": ["inserted prompt", "claimed prompt", "inserted unread", "discarded unread"]},
    source=AGENT,
)
api.contract(
    "injected-message-waits-for-a-turn",
    "`agent.inject` starts no turn, and its message precedes the next prompt.",
    {"requests": 0, "shown": ["injected", "prompt"]},
    TURNS,
    source=AGENT,
)
api.contract(
    "stopping-listener-can-prolong-the-turn",
    "The turn waits for `agent/turn-stopping`, and goes on if a listener has steered.",
    {"reason": "completed", "turns": 1, "shownLast": "go on"},
    EVERY_FORM,
    source=AGENT,
)
