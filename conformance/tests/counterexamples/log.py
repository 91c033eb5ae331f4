from support.edits import at, change, drop

FILE, MIGRATED = at("log/file"), at("log/migrated")

EDITS = {
    "equals-the-events-announced": drop(at("stored:tool/result")),
    "starts-with-a-header-frame": change(FILE, verdict="invalid", rules=["header"]),
    "is-named-after-its-format": change(FILE, name="session.v9.jsonl.zstd"),
    "is-private-to-its-owner": change(FILE, mode="0644"),
    "flushed-turn-survives-sigkill": drop(at("stored:turn/end")),
    "announced-turn-may-be-lost-cleanly": drop(at("stored:turn/start", 1)),
    "torn-tail-is-dropped": change(at("cold/read"), turns=[]),
    "resume-continues-the-seqs": change(at("stored:turn/end", -1, session="resumed"), seq=3),
    "second-writer-is-refused": change(at("log/second-writer"), refused=False),
    "older-log-migrates-whole": change(MIGRATED, lost=1),
    "older-log-is-untouched": change(MIGRATED, untouched=False),
}
