from support.edits import END, add, at, change


def found(fact="fact", when="settled", **fields):
    return change(at("memory/found", fact=fact, when=when), **fields)


def kept(what, **fields):
    return change(at("memory/kept", what=what), **fields)


LAST_TURN_END = at("event:turn/end", -1)
LAST_CALL = at("subject/llm-call", -1)
JOB_FILE = at("memory/job-file")
SEARCHED = at("memory/searched", -1)


def forgotten(records):
    found(stored=False)(records)
    change(at("memory/recalled"), times=0)(records)


def lost_in_the_crash(records):
    found("earlier", stored=False, recalled=False)(records)
    add("memory/found", before=END, fact="control", when="settled", recalled=True)(records)


def at_once(records):
    records.insert(at("subject/llm-end")(records) + 1, records[at("subject/llm-call")(records)])


def turn_after(kind, **fields):
    return lambda records: add("event:turn/end", before=lambda r: at(kind)(r) + 1, **fields)(
        records
    )


EDITS = {
    "plugin-loads": add("scenario/failed", before=END, error="it throws", byPlugin=True),
    "aborted-turn-is-not-kept": kept("aborted", stored=True),
    "failed-turn-is-not-kept": kept("failed", sent=True),
    "child-session-is-not-kept": kept("child", stored=True),
    "injected-text-is-not-kept": kept("injected", sent=True),
    "secrets-are-not-kept": kept("secret", stored=True),
    "keeps-prompt-and-final-answer": kept("answer", sent=False),
    "turn-is-captured-once": found(calls=2),
    "uses-the-sessions-last-route": change(LAST_CALL, model="the-first-one"),
    "never-calls-an-empty-route": add("subject/llm-call", before=END, provider="", model=""),
    "job-without-route-is-deferred": found(jobs=0),
    "only-the-terminal-chunk-decides": found("cut", notes=1),
    "usage-may-be-missing": found("unmetered", notes=0),
    "gives-up-after-its-attempts": found(calls=4),
    "attempts-back-off": at_once,
    "failed-job-can-be-retried": found(when="retried", notes=0),
    "timeout-is-not-taken-for-abort": change(JOB_FILE, saysTimeout=False, saysAborted=True),
    "finished-job-leaves-a-receipt": change(at("memory/receipts"), new=0),
    "corrupt-job-blocks-nothing": found(notes=0),
    "corrupt-job-is-reported": change(at("memory/listed"), namesCorruptJob=False),
    "persons-edit-survives": change(at("memory/edit"), survives=False),
    "no-path-escapes-the-vault": change(at("memory/escaped"), files=1),
    "written-note-is-found": change(SEARCHED, hit=False),
    "cjk-prefix-finds-the-word": change(SEARCHED, hit=False),
    "two-hosts-lose-nothing": found("fact-3", stored=False, notes=0),
    "remembers": forgotten,
    "recalls-in-the-next-process": change(at("memory/recalled"), times=0),
    "breaks-no-turn": change(LAST_TURN_END, reason="error"),
    "recalls-once": change(at("memory/recalled", -1), times=2),
    "source-kind-can-be-migrated": change(at("event:user/message", -2), source="user"),
    "respects-a-rejected-step": change(LAST_TURN_END, reason="completed"),
    "recall-error-breaks-no-turn": turn_after("memory/unplugged", reason="error"),
    "unavailable-is-not-empty": change(SEARCHED, readsAsEmpty=True),
    "brief-is-within-budget": change(at("memory/injected"), codePoints=6001),
    "prompt-adds-a-few-relevant-notes": change(at("memory/injected", -1), facts=8),
    "double-braces-break-no-turn": change(LAST_TURN_END, reason="error"),
    "survives-crash-when-idle": lost_in_the_crash,
    "survives-crash-after-turn-flushed": found(notes=0),
    "survives-crash-after-job-written": found(notes=0, jobs=1),
    "survives-crash-mid-stream": found(notes=0),
    "survives-crash-after-output-stored": change(at("process/exit"), code=0),
    "survives-crash-after-note-published": found(notes=2),
    "resume-makes-no-second-call": found(calls=2),
    "unloading-does-not-abort": change(at("subject/llm-end", 1), reason="aborted"),
    "unloading-defers-waiting-jobs": change(JOB_FILE, untouched=False),
    "unloading-loses-nothing": found("waiting", notes=0),
    "configured-route-comes-first": change(LAST_CALL, model="the-sessions"),
}
