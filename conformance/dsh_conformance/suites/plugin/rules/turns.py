import re
from collections.abc import Iterator

from dsh_conformance.engine.rule import (
    FAIL,
    Finding,
    Inconclusive,
    NotApplicable,
    fail_if,
)
from dsh_conformance.suites.plugin import needs
from dsh_conformance.suites.plugin.arguments import TEXT
from dsh_conformance.suites.plugin.evidence import PluginEvidence
from dsh_conformance.suites.plugin.names import Step
from dsh_conformance.suites.plugin.rules.declare import rule
from dsh_conformance.suites.plugin.sensors import Sensor
from dsh_conformance.suites.plugin.symptoms import member_gone_in
from dsh_conformance.suites.plugin.workspace import CONVERSATION

_MADE_UP = re.compile(rf"""["'`]({TEXT}|{TEXT.split()[0]})["'`]""")
_REMEDIES = {
    "source kind": "Use the plugin's own name as the source kind where session.header.version is 4 or more.",
    "prompt variable": "The host interpolates {{...}} in prompt sections: put such text in a message instead.",
}


@rule("turns", needs.loaded)
def complete(seen: PluginEvidence) -> Iterator[Finding]:
    """Every turn that completes without the plugin completes with it."""
    tour = seen.tour
    for error in dict.fromkeys(turn["error"] for turn in seen.failed_turns):
        turns = [turn for turn in seen.failed_turns if turn["error"] == error]
        steps = ", ".join(dict.fromkeys(turn["step"] for turn in turns))
        why = error or f"the turn's end is {turns[0]['reason'] or 'missing'}"
        thrown = [r for r in tour.all("watch/") if r["error"] and why in r["error"]]
        remedy = next(
            (r for words, r in _REMEDIES.items() if words in why), "Keep the error out of the turn."
        )
        if promised := tour.all("watch/promised") if "iterable" in why else []:
            why, thrown = f"its llm/stream listener returns a promise: {why}", promised
            remedy = "Return the stream itself: drop `async`, or write an `async function*`."
        # A tool or command may have taken a made-up word for the name of a model, say.
        yield Finding(
            fail_if(not _MADE_UP.search(why)),
            f"{why} (turns that failed: {steps})",
            remedy,
            [*thrown, *turns],
            member_gone_in(seen, why),
        )
    if blocked := tour.all("tour/turn", reason="blocked"):
        cause = f"it rejected the turns {', '.join(turn['step'] for turn in blocked)}"
        yield Finding(
            fail_if(blocked[0]["step"] == Step.TEXT),
            cause,
            "Reject only what it is meant to.",
            blocked,
        )
    compacted, control = (
        trace.first("command/result", command="compact") for trace in (tour, seen.control)
    )
    usually_works = control is not None and control["result"] == "success"
    if usually_works and compacted and compacted["result"] != "success" and not seen.failed_turns:
        yield Finding(
            FAIL, f"compaction fails: {compacted['error']}", "Let /compact finish.", [compacted]
        )


@rule("turns", needs.loaded, sees=[Sensor.MODEL_CALLS])
def keep_the_hosts_context(seen: PluginEvidence) -> Iterator[Finding]:
    """The conversation, AGENTS.md and the workspace's skills still reach the model."""
    now, before = (trace.first("tour/requests") for trace in (seen.tour, seen.control))
    if not (now and now["count"]):
        raise NotApplicable("no turn got as far as the model")
    if not (before and set(CONVERSATION) <= set(before["context"])):
        raise Inconclusive(
            "even without the plugin, the conversation is not seen to reach the model"
        )
    lost = set(before["context"]) - set(now["context"])
    both_answered = all(turn["reason"] == "completed" for turn in seen.tour.all("tour/turn")[:2])
    # A plugin that calls the model may have had it translate or shorten the conversation.
    if not both_answered or seen.tour.first("subject/llm-call"):
        lost -= set(CONVERSATION)
    if lost:
        cause = f"{' and '.join(sorted(lost))} no longer reach the model"
        yield Finding(FAIL, cause, "Add to the messages that next() returns; do not replace them.")
