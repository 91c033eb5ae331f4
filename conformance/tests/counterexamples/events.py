from support.edits import add, at, change, drop, move

TURN_END = at("event:turn/end")

EDITS = {
    "seqs-are-contiguous": drop(at("event:", seq=5)),
    "committed-before-announced": change(TURN_END, inSnapshot=False),
    "turns-pair-up": change(TURN_END, turn=2),
    "steps-pair-up": move(TURN_END, before=at("event:step/end")),
    "tool-calls-pair-up": change(at("event:tool/result"), callId="another"),
    "completed-turn-is-marked": change(TURN_END, reason="aborted"),
    "aborted-turn-is-marked": change(TURN_END, reason="completed"),
    "early-cancel-closes-the-turn": drop(TURN_END),
    "no-credential-turn-is-marked": add("event:assistant/message", before=TURN_END),
    "failed-turn-carries-the-code": change(TURN_END, code="UNKNOWN"),
    "throwing-listener-is-contained": change(TURN_END, reason="error"),
}
