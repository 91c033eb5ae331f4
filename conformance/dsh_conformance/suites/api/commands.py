from dsh_conformance.suites.api.declare import ApiArea

api = ApiArea("commands", "A plugin's slash commands.", source="docs/subsystems/commands.md")

api.contract(
    "raw-input-is-untouched",
    "`rawInput` is all that follows the name, with its spaces, case and line breaks.",
    {"isAsTyped": True},
)
api.contract(
    "result-comes-back",
    "What a plain or an async handler returns comes back as `result`, beside a new `commandId`.",
    {"kinds": ["success", "error"], "texts": ["done", "later"], "ids": 2},
)
api.contract(
    "run-is-logged-and-calls-no-model",
    "The log gets `command/run` and then `command/done`, and no model is called.",
    {"log": ["command/run", "command/done success"], "requests": 0},
    ("plain", "child-session"),
)
api.contract(
    "throwing-handler-is-logged-as-an-error",
    "A handler that throws makes `execute` reject, and is logged as `error`.",
    {"outcome": "refused", "log": ["command/run", "command/done error"]},
)
api.contract(
    "bare-string-is-refused",
    "A handler that returns a bare string makes `execute` reject.",
    {"outcome": "refused"},
)
api.contract(
    "unknown-command-gives-nothing",
    "A line that names no command gives `undefined`, and is not logged.",
    {"unknown": "undefined", "noSlash": "undefined", "log": []},
)
api.contract(
    "bad-name-is-refused",
    "`register` throws for a name that is taken or in upper case.",
    {"taken": "refused", "upperCase": "refused"},
)
api.contract(
    "leaves-with-its-plugin",
    "After its plugin unloads, a command is neither listed nor run.",
    {"before": ["probe"], "after": [], "result": "undefined"},
)
api.contract(
    "change-is-announced",
    "`commands/change` fires when a command comes and when it goes.",
    {"onRegister": True, "onDispose": True},
)
api.contract(
    "input-can-be-kept-out-of-the-log",
    "The input is logged, unless the command has `recordInput: false`.",
    {"logged": ["usual"]},
)
api.contract(
    "attachments-are-refused-unless-declared",
    "A command that does not declare attachments is not run with one.",
    {"kind": "error", "text": []},
)
api.contract(
    "abort-reaches-the-handler",
    "An abort by the caller aborts the handler's signal, and `execute` rejects.",
    {"outcome": "refused", "aborted": True},
)
