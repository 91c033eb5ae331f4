from support.edits import add, at, change, drop_all, move

EDITS = {
    "precedes-each-request": move(at("model/request"), before=at("event:request/context")),
    "is-not-the-end-of-a-turn": drop_all("session/flush", endedTurn=None),
    "checkpoint-awaits-listeners": add("model/request", before=at("hold/end")),
    "explicit-flush-awaits-listeners": move(at("flush/returned"), before=at("hold/end")),
    "sees-the-completed-turn": change(at("session/flush", -1), endedTurn=None),
    "never-shows-an-uncommitted-turn": change(at("session/flush", 1), endedTurn=1),
    "explicit-flush-reports-participation": change(at("flush/returned"), participated=False),
    "explicit-flush-is-durable": change(at("log/read"), events=3),
}
