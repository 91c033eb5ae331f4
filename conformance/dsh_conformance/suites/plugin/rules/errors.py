from collections.abc import Iterator

from dsh_conformance.engine.rule import (
    FAIL,
    WARN,
    Finding,
    fail_if,
)
from dsh_conformance.protocol.kinds import Kind
from dsh_conformance.protocol.trace import Record
from dsh_conformance.suites.plugin import needs
from dsh_conformance.suites.plugin.evidence import PluginEvidence
from dsh_conformance.suites.plugin.names import Step
from dsh_conformance.suites.plugin.rules.declare import rule
from dsh_conformance.suites.plugin.sensors import Sensor
from dsh_conformance.suites.plugin.symptoms import (
    BUG,
    GUARDED,
    is_bug_whatever_the_input,
    member_gone_in,
)

_HARD_STEPS = (Step.CANCEL, Step.MODEL_FAILURE, Step.OUTAGE, Step.CUT_STREAM, Step.EXIT)


def _is_provoked(seen: PluginEvidence, record: Record) -> bool:
    """Whether the tour did something at that moment to which an error is the right answer."""
    begun, _ = seen.step_until(record)
    has_made_up_input = begun["usesTools"] or " " in begun["step"]
    if has_made_up_input and record.kind == "watch/logged":
        return not is_bug_whatever_the_input(seen, record["error"])
    return begun["step"] in _HARD_STEPS and not BUG.search(record["error"])


def _may_be_about_the_reply(seen: PluginEvidence, record: Record) -> bool:
    return seen.was_answered_before(record) and not is_bug_whatever_the_input(seen, record["error"])


@rule("errors", needs.loaded, sees=[Sensor.LOG, Sensor.HOST_ERRORS])
def none_is_swallowed(seen: PluginEvidence) -> Iterator[Finding]:
    """The plugin logs no error, and catches none that the host throws at it."""
    tour = seen.tour
    reported: tuple[Kind, ...] = (
        "watch/listener-threw",
        "watch/fiber",
        "watch/tool-threw",
        "tour/turn",
        "watch/route-threw",
        "command/result",
    )
    elsewhere = [record["error"] for kind in reported for record in tour.all(kind)]

    def is_news(record: Record) -> bool:
        told = any(
            error and error.rpartition("Error: ")[2] in record["error"] for error in elsewhere
        )
        return not (told or _is_provoked(seen, record) or GUARDED.search(record["error"]))

    for record in filter(is_news, tour.all("watch/host-threw")):
        cause = (
            f"the host refused its call of {record['member']}, and it carried on: {record['error']}"
        )
        yield Finding(
            fail_if(seen.does_nothing),
            cause,
            "Make the call in a way that the host accepts.",
            [record],
        )
    # One for each place: the text may carry an id that differs each time.
    logged = {r["at"] or r["error"]: r for r in filter(is_news, tour.all("watch/logged"))}
    for record in logged.values():
        is_bug = bool(BUG.search(record["error"]))
        if is_bug or record["level"] == "error":
            harm = is_bug and (record["level"] == "error" or seen.does_nothing)
            harm &= not _may_be_about_the_reply(seen, record)
            cause = f"it only logged: {record['error']}"
            yield Finding(
                fail_if(harm), cause, "Fix what it logs.", [record], member_gone_in(seen, cause)
            )


@rule("errors", needs.loaded, sees=[Sensor.MODEL_CALLS])
def model_calls_succeed(seen: PluginEvidence) -> Iterator[Finding]:
    """The plugin's own model calls get an answer. The host reports a failure as data, in silence."""
    if seen.tour.first("subject/llm-end", reason="stop"):
        return
    for call, end in seen.failed_model_calls[:1]:
        if not (call["provider"] and call["model"]):
            remedy = "Take provider and model from the session's last request, or from the config."
            yield Finding(FAIL, "it calls the model with an empty route", remedy, [call, end])
        elif end["code"] == "NO_ADAPTER":
            cause = f"it calls the provider {call['provider']!r}, which this host does not have"
            remedy = (
                "Give it the provider `deepseek-official` under `config` in dsh-conformance.toml."
            )
            yield Finding(WARN, cause, remedy, [call, end])
        else:
            cause = f"its model calls end in the error {end['code']}"
            yield Finding(WARN, cause, "Look at the reason of the `finish` chunk.", [call, end])
