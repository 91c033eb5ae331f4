"""Scenarios that more than one area reads."""

from dsh_conformance.engine.scenario import own, shared
from dsh_conformance.launch.boot import MAIN, Boot, start
from dsh_conformance.launch.host import Host
from dsh_conformance.launch.testbed import Testbed
from dsh_conformance.model import ANSWER, Gate, Reply, ToolCall
from dsh_conformance.protocol import actions, overlay
from dsh_conformance.suites.host.forms import later_in_child, root_then_child


@own()
def completed_run(bed: Testbed) -> None:
    early = overlay.insert("conformance-early", "probes/plugins/early.mjs")
    start(bed, Boot(bed.script.prompt(), rows=[early])).wait_exit()


@own()
def cancelled_run(bed: Testbed) -> None:
    # Prepended, since the host's own listeners load in any order, and some throw once it is cancelled.
    cancel = actions.HookInstall("cancel", MAIN, form="prepended")
    start(bed, Boot(bed.script.prompt(), [cancel])).wait_exit()


@own()
def run_without_credential(bed: Testbed) -> None:
    start(bed, Boot(bed.script.prompt(), variables={"DEEPSEEK_API_KEY": None})).wait_exit()


@shared(live=True)
def plain_turn(host: Host) -> None:
    for session in root_then_child(host):
        session.turn(host.script.prompt())
        session.flush()


def read_file(host: Host, *, exists: bool) -> ToolCall:
    (host.home.workspace / "present.txt").write_text("a line\n")
    return ToolCall("read", {"file_path": "present.txt" if exists else "absent.txt"})


@shared()
def tool_turns(host: Host) -> None:
    """A turn of two steps, then a second turn. Then the same turns the other way round, in a child."""
    session = host.open()
    session.turn(host.script.prompt(Reply(read_file(host, exists=True)), ANSWER))
    session.turn(host.script.prompt())
    later_in_child(host, session).turn(
        host.script.prompt(Reply(read_file(host, exists=True)), ANSWER)
    )


@shared()
def cancel_mid_stream(host: Host) -> None:
    for session in root_then_child(host):
        session.hook("watch-answer", name=session.label)
        session.send(host.script.prompt(Reply(ANSWER, Gate())))
        host.reach(session.label)
        session.flush()
        session.cancel()
        session.idle()
        session.flush()
