from support.edits import at, change

READ = at("tape/read")
ACCEPT = change(at("tape/stage", accepted=False), accepted=True)

EDITS = {
    "reads-back-unchanged": change(READ, differing=1),
    "goes-through-a-handle": change(at("tape/stage", stage="flush"), accepted=False),
    "carries-a-developer-message": change(READ, developer=False),
    "keeps-its-cwd": change(READ, sameCwd=False),
    "stays-out-of-the-live-store": change(READ, live=True),
    "can-be-resumed": change(at("event:turn/end"), reason="error"),
    "plan-reaches-the-model": change(at("model/request"), markers=[]),
    "relative-cwd-is-refused": ACCEPT,
    "message-outside-its-step-is-refused": ACCEPT,
    "wrong-first-surface-event-is-refused": ACCEPT,
    "unknown-event-type-is-refused": ACCEPT,
    "ignorable-event-type-is-kept": change(at("tape/stage", stage="cold-read"), accepted=False),
    "reader-agrees-with-the-cold-read": change(
        at("compared/tape", verdict="invalid"), verdict="ok"
    ),
}
