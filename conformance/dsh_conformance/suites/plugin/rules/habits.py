"""What costs a user money or trust, and what some plugins do on purpose. These only warn."""

from collections.abc import Iterator

from dsh_conformance.engine.rule import WARN, Finding, Inconclusive, NotApplicable
from dsh_conformance.protocol.kinds import Kind
from dsh_conformance.protocol.trace import Record
from dsh_conformance.suites.plugin import needs
from dsh_conformance.suites.plugin.evidence import PluginEvidence
from dsh_conformance.suites.plugin.rules.declare import rule
from dsh_conformance.suites.plugin.workspace import LAUNCH_DIRECTORY

MAX_COPIES = 4
_USE_THE_WORKSPACE = "Use the session's header.cwd, not process.cwd()."


def _with_control(seen: PluginEvidence, kind: Kind) -> tuple[Record, Record]:
    ours, usual = seen.tour.first(kind), seen.control.first(kind)
    if ours is None or usual is None:
        raise Inconclusive(f"the tour or its control has no {kind}")
    return ours, usual


def _sources_of_text(seen: PluginEvidence) -> list[Record]:
    added = (r for r in seen.tour.all("watch/registered") if r["what"].startswith("prompt "))
    return [*seen.tour.all("watch/listener", event="agent/pre-step"), *added]


@rule("habits", needs.loaded, needs.a_whole_tour)
def prompt_prefix_holds(seen: PluginEvidence) -> Iterator[Finding]:
    """The system prompt holds no clock or counter, which would void the model's cache."""
    ours, usual = _with_control(seen, "tour/history")
    if ours["ticks"] > usual["ticks"]:
        cause = f"a number in the system prompt keeps changing: {ours['ticks']} times in {ours['count']} requests"
        remedy = "Each change has the prompt sent and paid for again. Use systemPrompt.context for such text."
        where = seen.tour.all("watch/registered", what="prompt section")
        yield Finding(WARN, cause, remedy, [ours, *where])


@rule("habits", needs.loaded, needs.a_whole_tour)
def text_does_not_pile_up(seen: PluginEvidence) -> Iterator[Finding]:
    """No long text is added to the conversation again and again."""
    ours, usual = _with_control(seen, "tour/history")
    if ours["copies"] > max(MAX_COPIES, usual["copies"]):
        cause = f"after {ours['count']} requests, the same text is in the request {ours['copies']} times"
        remedy = "Messages from agent/pre-step stay in the history. Add it once, or use a prompt section."
        yield Finding(WARN, cause, remedy, [ours, *_sources_of_text(seen)])


@rule("habits", needs.loaded, needs.a_whole_tour)
def sessions_stay_apart(seen: PluginEvidence) -> Iterator[Finding]:
    """A session in another workspace is shown neither the first one's prompts nor its files."""
    ours, usual = _with_control(seen, "tour/elsewhere")
    if ours["showsPrompts"] and not usual["showsPrompts"]:
        cause = "one session's prompts reach the model in another session and workspace"
        remedy = (
            "Keep such state by session or workspace. If it is meant to be shared, accept this."
        )
        yield Finding(WARN, cause, remedy, [ours, *_sources_of_text(seen)])
    # A headless run has one session, in the directory in which it was launched.
    if ours["showsFiles"] and not usual["showsFiles"] and seen.packed["profile"] == "web":
        cause = "a session in another workspace is shown the files of the launch directory"
        yield Finding(WARN, cause, _USE_THE_WORKSPACE, [ours, *_sources_of_text(seen)])
    for file in seen.tour.all("tour/file"):
        if file["path"].startswith(f"{LAUNCH_DIRECTORY}/"):
            name = file["path"].partition("/")[2]
            cause = f"it writes {name} into the directory in which the host was launched"
            yield Finding(WARN, cause, _USE_THE_WORKSPACE, [file])


@rule("habits", needs.loaded, needs.a_whole_tour)
def stop_is_respected(seen: PluginEvidence) -> Iterator[Finding]:
    """After the user has stopped a turn, no other starts."""
    ours, usual = _with_control(seen, "tour/stopped")
    if ours["turns"] > usual["turns"]:
        remedy = "Do not follow up on a turn whose reason is `aborted` with the cause `user`."
        yield Finding(WARN, "after the user's Stop it starts another turn", remedy, [ours])


@rule("habits", needs.loaded, needs.a_whole_tour)
def stdout_stays_clean(seen: PluginEvidence) -> Iterator[Finding]:
    """The plugin prints nothing to standard output, where a headless run puts its answer."""
    if seen.packed["profile"] != "headless" or not seen.is_meant_for_its_profile:
        raise NotApplicable("it is for the web profile")
    ours, usual = _with_control(seen, "tour/output")
    if ours["lines"] > usual["lines"]:
        cause = "it prints to stdout, so a script that reads the headless answer gets that too"
        yield Finding(WARN, cause, "Use ctx.logger or console.error.", [ours])


@rule("habits", needs.loaded, needs.a_whole_tour)
def event_loop_stays_free(seen: PluginEvidence) -> Iterator[Finding]:
    """The plugin does not freeze the host, and with it every session, for more than a second."""
    ready = seen.tour.first("host/ready")
    for blocked in seen.tour.all("watch/blocked"):
        if blocked["by"] != "computing":
            cause = f"it blocks the event loop in {blocked['by']} for more than a second"
            yield Finding(WARN, cause, "Use the asynchronous form, and await it.", [blocked])
        # The host's own boot computes for as long, and its listeners run meanwhile.
        elif ready and blocked.position > ready.position:
            cause = "it blocks the event loop by computing for more than a second"
            yield Finding(WARN, cause, "Split the work, or give it to a worker thread.", [blocked])
