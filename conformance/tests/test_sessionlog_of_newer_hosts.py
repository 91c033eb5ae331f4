"""Logs and stores as upstream announces them for hosts after 0.2.1-rc.2."""

import hashlib
import json
import sqlite3
from contextlib import closing

import pytest

from dsh_conformance import sessionlog
from dsh_conformance.errors import ScenarioError
from dsh_conformance.sessionlog import NewerLogError, UnjudgedLogError, inspect_log
from dsh_conformance.suites.host.stored_logs import frames, inspected, lines, plant
from dsh_conformance.suites.host.tape.build import text
from dsh_conformance.suites.host.tape.sequences import tape_of

ANNOUNCED = (
    *("action-cards/decision", "agent/retry", "subagent-name/bound"),
    *("team/mode", "workspace-root/change"),
)


def store(home, tape, session_id="one", **more):
    header = tape.header(session_id, "/work") | more
    return plant(home / "sessions", header, frames(header, [lines(tape.events)]))


def with_types(*kinds, format=4):
    tape = tape_of(format, ["answer"])
    for kind in kinds:
        tape.add(kind, {})
    return tape


def problems(path):
    found = inspect_log(path)
    assert found.verdict == "invalid"
    return [(problem.rule, problem.plugin) for problem in found.problems]


def reason(path):
    with pytest.raises(NewerLogError) as raised:
        inspect_log(path)
    assert (raised.value.format, raised.value.rules) == (4, "0.2.1-rc.2")
    return str(raised.value)


def request_of(tape):
    return next(event["data"] for event in tape.events if event["type"] == "request/header")


def deliver(tape, session_id):
    marker = {"sessionFormatVersion": 4, "throughSeq": 0, "sessionId": session_id}
    tape.add("session-log-deepseek/delivery-accepted", marker)


def nameless(source):
    return {"role": "user", "content": text("A note."), "source": {"kind": source}}


def database(home):
    path = home / "sessions/.segments/sessions.sqlite"
    path.parent.mkdir(parents=True, exist_ok=True)
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("PRAGMA user_version = 2")
    return path


def record_move(home, session_id):
    name = hashlib.sha256(session_id.encode()).hexdigest()
    path = home / f"sessions/.segments/{name}.json"
    path.parent.mkdir(exist_ok=True)
    path.write_text(json.dumps({"id": session_id, "database": "/elsewhere"}))


@pytest.mark.parametrize(
    ("format", "version"), [(0, "0.1.2-rc.1"), (3, "0.1.5-rc.1"), (4, "0.2.1-rc.2")]
)
def test_the_rules_are_named(cli, tmp_path, format, version):
    store(tmp_path, tape_of(format, ["answer"]))
    assert f"rules of DSH {version}" in cli("log", ".").stdout
    assert json.loads(cli("log", ".", "--json").stdout)["sessions"][0]["rules"] == version


@pytest.mark.parametrize("kind", [*ANNOUNCED, "session/not-yet-announced"])
def test_a_type_of_a_later_host_is_unjudged(tmp_path, kind):
    assert kind in reason(store(tmp_path, with_types(kind)))
    older = store(tmp_path, with_types(kind, format=3), "two")
    assert problems(older) == [("unknown-type", None)]


@pytest.mark.parametrize("more", [{"origin": "side"}, {"origin": "other"}, {"owner": {}}])
def test_a_grown_header_is_unjudged_and_can_be_read(tmp_path, more):
    tape = with_types()
    path = store(tmp_path, tape, **more)
    assert more.get("origin", "owner") in reason(path)
    assert list(sessionlog.read_events(path)) == tape.events
    assert sessionlog.find_session(tmp_path, "one") == path
    assert problems(store(tmp_path, with_types(format=3), "two", **more)) == [("header", None)]


@pytest.mark.parametrize("more", [{"origin": 1}, {"origin": ""}, {"seedLength": 0}, {"a b": 1}])
def test_a_malformed_header_is_invalid(tmp_path, more):
    assert problems(store(tmp_path, with_types(), **more)) == [("header", None)]


@pytest.mark.parametrize(
    ("grow", "sign"),
    [
        (lambda tape: tape.events[1].update(trace="a"), "event field `trace`"),
        (lambda tape: tape.add("subagent/catalog", {"version": 3, "name": "a"}), "version 3"),
        (lambda tape: request_of(tape).update(reason="retry"), "reason `retry`"),
        (
            lambda tape: request_of(tape)["header"].update(
                config={"provider": "a", "model": "b", "topP": 1}, adapterDefaults={"topP": True}
            ),
            "default `topP`",
        ),
    ],
)
def test_a_grown_event_is_unjudged(tmp_path, grow, sign):
    tape = tape_of(4, ["new-tool"])
    grow(tape)
    assert sign in reason(store(tmp_path, tape))


def test_a_fork_may_lack_its_parent_but_not_deliver_for_it(tmp_path):
    tape = with_types()
    deliver(tape, "parent")
    tape.add("session/end-seed", {"inherited": True})
    assert "names no parent" in reason(store(tmp_path, tape, isSeeded=True))
    child = store(tmp_path, tape, "two", isSeeded=True, parentSession="parent")
    assert inspect_log(child).verdict == "ok"
    deliver(tape, "parent")
    assert problems(store(tmp_path, tape, "three", isSeeded=True)) == [("lineage", None)]


def test_what_the_known_host_loads_is_ok(tmp_path):
    tape = with_types()
    tape.add("plugin:timeline/task", {}, ignorable=True)
    tape.add("team/mode", {}, ignorable=True)
    tape.add("working-directory/change", {"cwd": "/other", "workspace": True})
    source = {"kind": "im", "form": "relay"}
    tape.show("user/message", tape.message("user", [{"type": "audio"}], source))
    assert inspect_log(store(tmp_path, tape)).verdict == "ok"


def test_a_foreign_type_is_invalid_unless_a_newer_host_shows(tmp_path):
    alone = store(tmp_path, with_types("usage-meter/turn"))
    assert problems(alone) == [("unknown-type", "usage-meter")]
    doubt = reason(store(tmp_path, with_types("usage-meter/turn", "team/mode"), "two"))
    assert "usage-meter/turn" in doubt
    assert "plugin" not in doubt


@pytest.mark.parametrize(
    ("kind", "plugin"),
    [("assistant/chunk", None), ("plugin:notes/add", "notes"), ("@acme/notes/add", "@acme/notes")],
)
def test_a_type_that_no_later_host_would_have_is_invalid(tmp_path, kind, plugin):
    assert problems(store(tmp_path, with_types("team/mode", kind))) == [("unknown-type", plugin)]


def test_a_sign_excuses_no_damage(tmp_path):
    tape = with_types("team/mode", *(f"new-{number}/event" for number in range(30)))
    cut = store(tmp_path, tape)
    cut.write_bytes(cut.read_bytes()[:-1] + bytes([cut.read_bytes()[-1] ^ 1]))
    assert problems(cut) == [("corrupt-frame", None)]
    tape.show("user/message", nameless("notes"))
    assert problems(store(tmp_path, tape, "two")) == [("message-id", "notes")]


def test_order_is_in_doubt_only_after_a_type_that_was_not_announced(tmp_path):
    announced, other = with_types("team/mode"), with_types("step/resume")
    for tape in (announced, other):
        tape.developer(text("A plan."))
    assert problems(store(tmp_path, announced)) == [("step", None)]
    assert "`developer/message` at seq" in reason(store(tmp_path, other, "two"))


def test_what_a_host_alone_has_added_is_taken_as_right_and_the_rest_is_judged(tmp_path):
    grown = with_types("team/mode", "new-namespace/event")
    assert inspected(store(tmp_path, grown)).verdict == "ok"
    grown.show("user/message", nameless("user"))
    assert inspected(store(tmp_path, grown, "two")).verdict == "invalid"
    assert inspected(store(tmp_path, with_types("team/mode", format=3), "old")).verdict == "invalid"
    in_doubt = with_types("step/resume")
    in_doubt.developer(text("A plan."))
    with pytest.raises(ScenarioError, match="only that host can judge"):
        inspected(store(tmp_path, in_doubt, "three"))


@pytest.mark.parametrize("source", ["runtime-context", "todo-reminder", "@deepseek-ai/dsh-new"])
def test_the_hosts_own_sources_are_not_blamed(tmp_path, source):
    tape = with_types()
    tape.show("user/message", nameless(source))
    assert problems(store(tmp_path, tape)) == [("message-id", None)]


def test_none_of_several_authors_is_blamed(tmp_path):
    tape = with_types()
    tape.add("agent/inbox/spliced", {"inserted": [nameless("innocent"), nameless("plugin")]})
    assert problems(store(tmp_path, tape)) == [("message-source", None)]


def test_the_command_blames_nobody_for_a_newer_log(cli, tmp_path):
    store(tmp_path, with_types("workspace-root/change"), origin="side")
    outcome = cli("log", ".")
    assert (outcome.code, "plugin" in outcome.stdout) == (3, False)
    (entry,) = json.loads(cli("log", ".", "--json").stdout)["unjudged"]
    assert (entry["format"], entry["rules"], entry["store"]) == (4, "0.2.1-rc.2", False)


def test_a_store_is_reported_by_any_path(cli, tmp_path):
    path = database(tmp_path)
    copy = tmp_path / "backup.db"
    copy.write_bytes(path.read_bytes())
    for given in (tmp_path, tmp_path / "sessions", path.parent, path, copy):
        outcome = cli("log", given)
        assert (outcome.code, outcome.stdout.splitlines()[-1]) == (3, "1 store not read")
    assert list(path.parent.iterdir()) == [path]


def test_a_log_beside_a_store_is_never_ok(cli, tmp_path):
    path = store(tmp_path, with_types())
    (tmp_path / "sessions/.segments").mkdir()
    assert inspect_log(path).verdict == "ok"
    database(tmp_path)
    (tmp_path / "link").symlink_to(path.parent)
    for given in (tmp_path, path.parent, path, "link"):
        outcome = cli("log", given, "--json")
        assert (outcome.code, json.loads(outcome.stdout)["sessions"]) == (3, [])
        assert "may be stale" in outcome.stdout
    assert cli("log", ".").stdout.endswith("1 session: 1 unjudged; 1 store not read\n")


def test_a_broken_log_counts_until_its_session_has_moved(tmp_path):
    path = store(tmp_path, with_types("usage-meter/turn"))
    record_move(tmp_path, "another")
    assert problems(path) == [("unknown-type", "usage-meter")]
    assert list(sessionlog.find_logs(tmp_path)) == [tmp_path / "sessions/.segments", path]
    record_move(tmp_path, "one")
    with pytest.raises(UnjudgedLogError, match="it is stale"):
        inspect_log(path)
