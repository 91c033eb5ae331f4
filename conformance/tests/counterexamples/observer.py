from support.edits import END, add, at, change, drop, drop_all

STEER = {"member": "sessionController.prompt", "mode": "steer"}
HARVEST = {"tool": "mem_harvest", "isError": False}


def spawned(case, **fields):
    return change(at("observer/spawned", case=case), **fields)


def during(case, kind, **fields):
    return add(kind, before=lambda records: at("observer/case", case=case)(records) + 1, **fields)


EDITS = {
    "spawned-session-runs-the-plan": drop(at("subject/call", member="sessionQuery.readSession")),
    "spawn-inherits-cwd-and-model": change(at("observer/inherited"), cwd=False),
    "refuses-without-a-cwd": add("subject/call", before=END, member="sessions.prepare"),
    "refuses-without-a-service": spawned("no service", code="SPAWN_FAILED"),
    "unverified-spawn-is-rolled-back": spawned("unverified", stored=True),
    "what-cannot-be-deleted-is-marked": spawned("undeletable", marked=False),
    "three-failures-send-a-steer": drop(at("subject/call", **STEER)),
    "success-resets-the-count": during("interrupted", "subject/call", **STEER),
    "steers-are-limited": during("over the cap", "subject/call", **STEER),
    "stalled-list-sends-a-steer": during("rewritten", "subject/call", **STEER),
    "refused-steer-is-queued": drop(at("subject/call", mode="queue")),
    "supervision-is-read-only": add("subject/call", before=END, member="Session.append"),
    "pairings-survive-a-restart": drop_all("subject/call", **STEER),
    "harvests-once-on-completion": during("done again", "watch/tool-result", **HARVEST),
    "harvests-once-when-idle": during("still idle", "watch/tool-result", **HARVEST),
    "works-without-memory": during("idle without memory", "watch/tool-result", **HARVEST),
}
