from support.edits import at, change, drop


def finish(call, **fields):
    return change(at("llm/chunk", call=call, type="finish"), **fields)


EDITS = {
    "call-from-a-handler-answers": finish("handler", reason="error"),
    "call-from-a-timer-answers": finish("timer", reason="aborted"),
    "tree-is-disposed-at-the-end": drop(at("probe/disposed")),
    "disposers-are-awaited": drop(at("hold/end")),
    "disposers-are-awaited-on-signals": drop(at("hold/end")),
    "stream-survives-disposal": finish("survivor", reason="aborted"),
    "stream-aborted-by-its-disposer": finish("self-aborted", reason="stop"),
    "lookups-find-nothing-afterwards": change(at("service/lookup", -1), loose=True),
    "captured-handle-has-no-adapter": finish("captured", reason="stop", code=None),
    "process-exits-by-itself": change(at("process/exit"), byItself=False),
}
