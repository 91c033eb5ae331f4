"""Scenarios that more than one area reads."""

from typing import TYPE_CHECKING

from dsh_conformance.launch import overlay
from dsh_conformance.model import ANSWER, Gate, Reply, ToolCall
from dsh_conformance.suite.scenario import own, shared

if TYPE_CHECKING:
    from dsh_conformance.launch.host import Host
    from dsh_conformance.launch.rig import Rig


@own()
def completed_run(rig: "Rig") -> None:
    early = overlay.insert("conformance-early", "probes/plugins/early.mjs")
    rig.start(rig.prompt(), rows=[early]).wait_exit()


@own()
def cancelled_run(rig: "Rig") -> None:
    rig.start(rig.prompt(), hooks=[{"hook": "cancel"}]).wait_exit()


@own()
def run_without_credential(rig: "Rig") -> None:
    rig.start(rig.prompt(), credential=False).wait_exit()


@shared(live=True)
def plain_turn(host: "Host") -> None:
    session = host.open()
    session.turn(host.rig.prompt())
    session.flush()


def read_file(host: "Host", *, exists: bool) -> ToolCall:
    (host.rig.home.workspace / "present.txt").write_text("a line\n")
    return ToolCall("read", {"file_path": "present.txt" if exists else "absent.txt"})


@shared()
def tool_turns(host: "Host") -> None:
    """A turn of two steps, then a second turn."""
    session = host.open()
    session.turn(host.rig.prompt(Reply(read_file(host, exists=True)), ANSWER))
    session.turn(host.rig.prompt())


@shared()
def cancel_mid_stream(host: "Host") -> None:
    session = host.open()
    session.hook("watch-answer", name="answering")
    session.send(host.rig.prompt(Reply(ANSWER, Gate())))
    host.reach("answering")
    session.flush()
    session.cancel()
    session.idle()
    session.flush()
