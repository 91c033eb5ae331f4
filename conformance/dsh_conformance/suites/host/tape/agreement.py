"""The reader of `dsh-conformance log` against the host's own cold read."""

import shutil
from collections.abc import Iterable
from pathlib import Path

from dsh_conformance import sessionlog
from dsh_conformance.engine.assertions import given, given_all, require
from dsh_conformance.engine.rule import NotApplicable
from dsh_conformance.engine.scenario import shared
from dsh_conformance.launch.host import Host
from dsh_conformance.protocol import actions
from dsh_conformance.protocol.trace import Record, Trace
from dsh_conformance.suites.host.stored_logs import cold_read, plant, sessions_of
from dsh_conformance.suites.host.tape.definition import area
from dsh_conformance.suites.host.tape.recipes import build_log

GENERATED = Path(__file__).with_name("generated.txt")
FIXED = Path(__file__).with_name("fixed.txt")


def stored_recipes(path: Path) -> list[str]:
    text = path.read_text(encoding="utf-8")
    return [line for line in text.splitlines() if line and not line.startswith("#")]


def read_both_ways(host: Host, recipes: Iterable[str]) -> None:
    """Each log is planted as a file, since the host would refuse to write some of them."""
    format = host.call(actions.StorageFormat())
    for number, recipe in enumerate(recipes):
        header, content = build_log(recipe, format, f"tape-{number}")
        path = plant(sessions_of(host), header, content)
        theirs = cold_read(host, header["id"], with_events=False)
        host.note("compared/tape", recipe=recipe, loaded=theirs.count, **_our_reading(path))
        # A cold read lists every session first.
        shutil.rmtree(path.parent)


def _our_reading(path: Path) -> dict[str, object]:
    try:
        ours = sessionlog.inspect_log(path)
    except sessionlog.UnjudgedLogError:
        return {"verdict": "unjudged"}
    rule = ours.problems[0].rule if ours.problems else None
    return {"verdict": ours.verdict, "rule": rule, "events": ours.events, "open": ours.open_turn}


def agrees(tape: Record) -> bool:
    if tape["verdict"] not in ("ok", "torn") or tape["loaded"] is None:
        return tape["verdict"] not in ("ok", "torn") and tape["loaded"] is None
    # The host adds the events that close an open turn.
    return bool(
        tape["loaded"] > tape["events"] if tape["open"] else tape["loaded"] == tape["events"]
    )


@shared(early=True)
def generated_tapes(host: Host) -> None:
    if (format := host.call(actions.StorageFormat())) not in sessionlog.FORMATS:
        raise NotApplicable(f"the reader does not know log format {format}")
    read_both_ways(host, [*stored_recipes(FIXED), *stored_recipes(GENERATED)])


@area.contract(generated_tapes)
def reader_agrees_with_the_cold_read(trace: Trace) -> None:
    """On hundreds of generated tapes, `log` and the host agree on what loads, and on how much."""
    tapes = given_all(trace, "compared/tape")
    differing = [tape for tape in tapes if not agrees(tape)]
    require(not differing, f"they disagree on {len(differing)} of {len(tapes)} tapes", *differing)
    for verdict in ("ok", "torn", "invalid"):
        given(trace, "compared/tape", verdict=verdict)
