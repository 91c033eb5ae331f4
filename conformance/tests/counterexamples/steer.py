from support.edits import END, add, at, change, drop, move


def service(name, **fields):
    return change(at("service/compared", service=name), **fields)


EDITS = {
    "web-opens-a-session": add("web/unopened", before=END),
    "steer-enters-the-running-turn": drop(at("event:step/start", step=2)),
    "queue-enters-the-next-turn": move(at("model/request", -1), before=at("event:turn/end")),
    "prompt-wakes-a-cold-session": change(at("model/request", -1), markers=["prompted"]),
    "both-profiles-have-the-core-services": service("sessionQuery", got=False),
    "headless-lacks-the-web-services": service("workspaceRegistry", got=True),
    "web-has-its-own-services": service("sessionController", got=False),
    "get-and-inject-agree": service("tools", same=False),
}
