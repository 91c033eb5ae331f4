from support.edits import END, add, at, change, drop, move

TURN_END = at("event:turn/end")

EDITS = {
    "precedes-step-and-request": move(at("event:step/start"), before=at("pre-step/exit")),
    "is-awaited": move(at("event:step/start", session="subject"), before=at("hold/end")),
    "runs-for-every-step": drop(at("pre-step/enter", step=2)),
    "listeners-nest-in-order": move(at("listener/exit", 1), before=at("listener/exit")),
    "appended-message-is-logged": move(at("event:user/message", message="appended"), before=END),
    "appended-message-reaches-the-model": change(at("model/request"), markers=[]),
    "source-kind-plugin-is-accepted": change(TURN_END, reason="error"),
    "reject-stops-the-model-call": add("model/request", before=TURN_END),
    "cancel-aborts-the-turn": change(TURN_END, cause="disposed"),
    "start-signal-precedes-first-turn": move(at("agent/session-start"), before=END),
    "session-start-event-fires": drop(at("agent/session-start")),
}
