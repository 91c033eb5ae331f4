"""The reader and the `log` command, on files that the tests write."""

import json
import os
import tracemalloc
from itertools import accumulate, pairwise
from pathlib import Path

import pytest
import zstandard
from hypothesis import given, settings
from hypothesis import strategies as st

from dsh_conformance import sessionlog
from dsh_conformance.sessionlog import UnjudgedLogError, inspect_log, read_events
from dsh_conformance.suites.host.stored_logs import frames, lines, plant
from dsh_conformance.suites.host.tape.build import text
from dsh_conformance.suites.host.tape.recipes import build_log
from dsh_conformance.suites.host.tape.sequences import SEQUENCES, tape_of
from generated_tapes import recipes, stories

formats = st.sampled_from(sessionlog.FORMATS)
each_format = pytest.mark.parametrize("format", sessionlog.FORMATS)


@pytest.fixture(scope="module")
def write(tmp_path_factory):
    folder = tmp_path_factory.mktemp("logs")

    def write(content, name="log.jsonl.zstd"):
        (folder / name).write_bytes(content)
        return folder / name

    return write


def header_of(tape, session_id="one", cwd="/work"):
    return tape.header(session_id, cwd)


def compressed(tape):
    return frames(header_of(tape), [lines(tape.events)])


def store(home, tape, session_id="one", cwd="/work"):
    header = header_of(tape, session_id, cwd)
    return plant(home / "sessions", header, frames(header, [lines(tape.events)]))


def rules(found):
    return found.verdict, [problem.rule for problem in found.problems]


@settings(max_examples=60)
@given(formats, stories, st.lists(st.integers(0, 10_000), max_size=8))
def test_frames_may_split_anywhere(write, format, story, cuts):
    tape = tape_of(format, story)
    body = lines(tape.events)
    bounds = [0, *sorted(cut % (len(body) + 1) for cut in cuts), len(body)]
    path = write(frames(header_of(tape), (body[start:end] for start, end in pairwise(bounds))))
    assert list(read_events(path)) == tape.events
    assert rules(inspect_log(path)) == ("ok", [])


@settings(max_examples=150)
@given(formats, stories, st.booleans(), st.data())
def test_truncation_at_any_byte_is_torn_once_the_header_is_whole(write, format, story, zstd, data):
    tape = tape_of(format, story)
    parts = [lines([row]) for row in (header_of(tape), *tape.events)]
    if zstd:
        parts = list(map(zstandard.ZstdCompressor(write_checksum=True).compress, parts))
    ends = list(accumulate(map(len, parts)))
    size = data.draw(st.integers(0, ends[-1]) | st.sampled_from(ends))
    path = write(b"".join(parts)[:size], "log.jsonl.zstd" if zstd else "log.jsonl")
    found, whole = inspect_log(path), sum(end <= size for end in ends[1:])
    if size < ends[0]:
        assert rules(found) == ("invalid", ["header" if size else "empty"])
        return
    assert found.verdict == ("ok" if size in ends else "torn")
    # Like the host, the reader keeps a line of a torn frame if it can be decompressed.
    assert whole <= found.events <= whole + (zstd and size not in ends)
    assert list(read_events(path)) == tape.events[: found.events]


@settings(max_examples=300)
@given(formats, recipes)
def test_any_damage_gets_a_verdict_that_quotes_no_text(write, format, recipe):
    try:
        found = inspect_log(write(build_log(recipe, format, "one")[1]))
    except sessionlog.NewerLogError as error:
        found = error
        assert format == 4
    else:
        assert bool(found.problems) == (found.verdict != "ok")
    assert not any(words in repr(found) for words in ("A question", "An answer", "a line"))


@each_format
def test_every_story_is_valid(write, format):
    tape = tape_of(format, [*SEQUENCES, *SEQUENCES])
    found = inspect_log(write(compressed(tape)))
    assert (found.verdict, found.format, found.events) == ("ok", format, len(tape.events))


@each_format
def test_damage_before_the_end_is_corruption(write, format):
    tape = tape_of(format, ["tool", "answer"])
    flipped = bytearray(compressed(tape))
    flipped[-20] ^= 1
    assert rules(inspect_log(write(flipped))) == ("invalid", ["corrupt-frame"])
    start, rest = lines([header_of(tape), *tape.events[:4]]), lines(tape.events[4:])
    assert rules(inspect_log(write(start + b"{\n", "log.jsonl"))) == ("torn", ["torn-tail"])
    assert rules(inspect_log(write(start + b"{\n" + rest, "log.jsonl"))) == ("invalid", ["json"])
    in_whole_frame = frames(header_of(tape), [lines(tape.events[:4]), b"{\n"])
    assert rules(inspect_log(write(in_whole_frame))) == ("invalid", ["json"])


def test_the_header_needs_a_frame_to_itself(write):
    tape = tape_of(4, ["answer"])
    one_frame = zstandard.compress(lines([header_of(tape), *tape.events]))
    assert rules(inspect_log(write(one_frame))) == ("invalid", ["header"])


def test_packed_rows_count_as_their_events(write):
    data = {"turn": 1, "step": 1, "index": 0, "dt": [2, 3], "texts": ["a", "b", "c"]}
    row = {"type": "text-chunks", "seq0": 0, "time0": 10, "data": data}
    path = write(frames(header_of(tape_of(0, [])), [lines([row])]))
    chunks = [(e["seq"], e["time"], e["data"]["chunk"]["text"]) for e in read_events(path)]
    assert chunks == [(0, 10, "a"), (1, 12, "b"), (2, 15, "c")]
    assert inspect_log(path).events == 3


def test_text_cut_inside_an_emoji_is_valid(write):
    tape = tape_of(4, ["answer"])
    tape.prompt("\ud83d")
    assert inspect_log(write(compressed(tape))).verdict == "ok"


def _bomb(byte, length, **declared):
    frame = zstandard.ZstdCompressor().compressobj(**declared)
    megabytes = b"".join(frame.compress(byte * 2**20) for _ in range(length // 2**20))
    return megabytes + frame.flush(zstandard.COMPRESSOBJ_FLUSH_BLOCK)


@pytest.mark.parametrize(
    ("tail", "reason"),
    [
        (lambda: _bomb(b"a", sessionlog.MAX_LINE_BYTES + 2**20), "a line is past the limit"),
        (lambda: _bomb(b"a", 2**20, size=2**40), "frame at byte .* is past the limit"),
        (lambda: _bomb(b"\n", 2**24), "lines follow it"),
        (lambda: zstandard.compress(b"[" * 10**6 + b"\n"), "nested too deeply"),
    ],
)
def test_what_is_past_a_limit_is_refused(write, tail, reason):
    with pytest.raises(UnjudgedLogError, match=reason):
        inspect_log(write(compressed(tape_of(4, [])) + tail()))


def test_memory_stays_flat_as_the_log_grows_tenfold(write):
    def peak(turns):
        path = write(compressed(tape_of(4, ["tool"] * turns)))
        tracemalloc.start()
        try:
            assert inspect_log(path).verdict == "ok"
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    assert peak(1500) < 1.5 * peak(150)


def test_a_home_is_read_by_its_newest_generations(cli, tmp_path):
    old = store(tmp_path, tape_of(0, ["answer"]))
    new = old.with_name("session.v4.jsonl.zstd")
    new.write_bytes(compressed(tape_of(4, ["answer"])))
    torn = store(tmp_path, tape_of(3, ["tool"]), "two")
    os.truncate(torn, torn.stat().st_size - 9)
    before = {path: path.read_bytes() for path in (old, new, torn)}
    outcome = cli("log", ".", "--json")
    found = [
        (s["format"], s["events"], s["verdict"]) for s in json.loads(outcome.stdout)["sessions"]
    ]
    assert (outcome.code, found) == (0, [(4, 8, "ok"), (3, 0, "torn")])
    assert before == {path: path.read_bytes() for path in before}
    assert "format 4" in cli("log", old.parent).stdout
    assert "format 0" in cli("log", old).stdout


def test_a_log_in_the_wrong_folder_of_a_home_is_invalid(tmp_path):
    path = store(tmp_path, tape_of(4, ["answer"]))
    moved = path.parent.rename(path.parent.with_name("other")) / path.name
    assert rules(inspect_log(moved)) == ("invalid", ["place"])


@pytest.mark.parametrize("options", [(), ("--json",)])
def test_output_names_the_culprit_and_nothing_private(cli, tmp_path, options):
    user = tmp_path / "alice"
    tape = tape_of(4, ["answer"])
    for kind in ("usage-meter/turn", "usage-meter/turn", "private words \x1b[2J"):
        tape.add(kind, {"note": "private words"})
    tape.show(
        "user/message", {"role": "user", "content": text("private"), "source": {"kind": "notes"}}
    )
    store(user / ".dsh", tape, cwd=str(user / "project"))
    outcome = cli("log", user / ".dsh", *options, HOME=user)
    assert outcome.code == 1
    for expected in ("~/.dsh/sessions/--~-project--/one", "usage-meter", "message-id", "notes"):
        assert expected in outcome.stdout
    for private in ("alice", "private", "A question", "\x1b"):
        assert private not in outcome.stdout + outcome.stderr


def test_empty_unreadable_and_unknown_are_told_apart(cli, tmp_path):
    (tmp_path / "empty.jsonl").touch()
    (tmp_path / "dangling.jsonl").symlink_to("nowhere")
    os.mkfifo(tmp_path / "pipe.jsonl")
    (tmp_path / "future.jsonl").write_bytes(lines([header_of(tape_of(7, []))]))
    (tmp_path / "folder").mkdir()
    expected = {
        "empty.jsonl": (1, "the file is empty"),
        "dangling.jsonl": (3, "cannot be read"),
        "pipe.jsonl": (3, "not a regular file"),
        "future.jsonl": (3, "format 7"),
        "absent": (2, "does not exist"),
        "folder": (2, "holds no session log"),
    }
    for name, (code, words) in expected.items():
        outcome = cli("log", name)
        assert (outcome.code, words in outcome.stdout + outcome.stderr) == (code, True), name
    both = cli("log", "empty.jsonl", "future.jsonl", "--json")
    (unjudged,) = json.loads(both.stdout)["unjudged"]
    assert (both.code, Path(unjudged["path"]).name, unjudged["format"]) == (1, "future.jsonl", 7)
