"""The reader, on the logs that real hosts write."""

import pytest

from dsh_conformance import sessionlog
from dsh_conformance.launch.boot import Boot, start
from dsh_conformance.launch.testbed import open_testbed
from dsh_conformance.model import ANSWER, Fault, Gate, HttpError, Reasoning, Reply
from dsh_conformance.protocol import actions
from dsh_conformance.suites.host.shared_scenarios import read_file
from dsh_conformance.suites.host.stored_logs import cold_read, sessions_of
from dsh_conformance.suites.host.tape.agreement import agrees, read_both_ways
from dsh_conformance.toolchain.settings import Settings
from generated_tapes import generate
from support.command import NEWEST, REPOSITORY, SEED_ERA
from support.hosts import real_cell

OLDER = [pytest.param(version, marks=pytest.mark.sweep) for version in ("0.1.0-rc.8", "0.1.2-rc.1")]


@pytest.fixture(params=[*OLDER, SEED_ERA, NEWEST])
def bed(request):
    with open_testbed(real_cell(request.param), Settings(), "test") as bed:
        yield bed


def test_ordinary_use_is_ok(bed):
    host = start(bed)
    session = host.open()
    calls = [read_file(host, exists=exists) for exists in (True, False)]
    session.turn(
        bed.script.prompt(Reply(Reasoning("Hm."), *calls), Reply(*["Long words. " * 900] * 4))
    )
    for failure in (Reply(HttpError(401)), Reply(HttpError(500)), Reply(ANSWER, Fault.CUT)):
        session.turn(bed.script.prompt(failure))
    session.hook("watch-answer", name="answering")
    session.send(bed.script.prompt(Reply(ANSWER, Gate())))
    host.reach("answering")
    session.cancel()
    session.idle()
    session.turn(bed.script.prompt())
    bed.script.model.on(lambda _: True, "A summary.")
    assert host.call(actions.CommandRun(session=session.label, line="/compact")) == "success"
    session.flush()
    host.reset()
    for last in (host.open(resume=session.id), host.open("child", parent=session.id)):
        last.turn(bed.script.prompt())
        last.flush()
    host.reset()

    found = [sessionlog.inspect_log(path) for path in sessionlog.find_logs(bed.home.dsh)]
    assert [(each.verdict, each.problems) for each in found] == [("ok", [])] * 2
    events = list(sessionlog.read_events(sessionlog.find_session(sessions_of(host), session.id)))
    assert events == cold_read(host, session.id).events
    kinds = {event["type"] for event in events}
    assert kinds >= {"tool/result", "llm/retry", "compaction/summary", "session/end-seed"}


@pytest.mark.parametrize(
    ("plugin", "blame"),
    [
        ("custom-event-type", ("unknown-type", "usage-meter/turn", "usage-meter")),
        ("message-without-id", ("message-id", "user/message", "daily-note")),
    ],
)
def test_a_poisoned_log_names_the_plugin(bed, plugin, blame):
    module = str(REPOSITORY / "fixtures/plugins" / plugin / "index.js")
    start(
        bed, Boot(bed.script.prompt(), rows=[{"insert": [{"id": "poison", "name": module}]}])
    ).wait_exit()
    (path,) = sessionlog.find_logs(bed.home.dsh)
    found = sessionlog.inspect_log(path)
    assert found.verdict == "invalid"
    assert [(problem.rule, problem.type, problem.plugin) for problem in found.problems] == [blame]


@pytest.mark.sweep
def test_the_reader_agrees_with_the_cold_read_on_thousands_of_tapes(bed):
    """Add the recipe of any disagreement to suite/areas/tape/fixed.txt."""
    read_both_ways(start(bed), generate(2000, seed_value=2))
    tapes = bed.recorder.trace("").all("compared/tape")
    assert len(tapes) == 2000
    assert [str(tape) for tape in tapes if not agrees(tape)] == []
