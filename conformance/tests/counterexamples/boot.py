from support.edits import at, change, drop, move

EXIT = at("process/exit")

EDITS = {
    "every-row-becomes-active": change(at("host/rows"), inactive=["tools"]),
    "probe-loads-and-finishes": drop(at("probe/finished")),
    "linked-plugin-is-in-config": change(at("config/dumped"), listsPlugin=False),
    "linked-plugin-runs": drop(at("plugin/applied", plugin="linked")),
    "llm-is-absent-at-apply": change(at("plugin/applied", plugin="early"), llm=True),
    "llm-is-present-with-an-agent": change(at("agent/created"), llm=False),
    "hard-inject-waits": move(at("plugin/applied"), before=at("service/provided")),
    "hard-inject-gets-llm": drop(at("plugin/applied", plugin="needs-llm")),
    "load-failure-fails-the-boot": change(EXIT, code=0),
    "completed-turn-exits-0": change(EXIT, code=1),
    "cancelled-turn-exits-1": change(EXIT, code=0),
    "failed-turn-exits-1": change(EXIT, code=0),
    "hanging-disposer-is-cut-off": change(at("process/exit", -1), byItself=False),
}
