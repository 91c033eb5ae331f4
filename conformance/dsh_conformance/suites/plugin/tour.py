"""The tour that a plugin is taken on: what a user would do in a first session."""

import re
import time
from collections.abc import Callable, Sequence
from contextlib import suppress

from dsh_conformance.engine.recording import attempt
from dsh_conformance.errors import DeadlineError, LimitError, RefusedError, ScenarioError
from dsh_conformance.launch.harness import Harness
from dsh_conformance.launch.host import Session
from dsh_conformance.model import ANSWER, Ask, Fault, Gate, HttpError, Reply, ToolCall
from dsh_conformance.protocol import actions
from dsh_conformance.protocol.trace import Trace
from dsh_conformance.suites.plugin import code, details, notes, trials
from dsh_conformance.suites.plugin.arguments import TEXT
from dsh_conformance.suites.plugin.names import Step
from dsh_conformance.suites.plugin.steps import note_turns_since, prompt_of, replying, step
from dsh_conformance.suites.plugin.trials import CALL_SECONDS, RUN_CODE
from dsh_conformance.suites.plugin.workspace import FILES, LAUNCH_DIRECTORY, OWN_FILE, WRITTEN_FILE

MAX_OFFERED = 500
"""Of tools, and of commands. Each request carries every tool, so the time grows with the square."""


def record(harness: Harness, name: str, play: Callable[[], object]) -> Trace:
    began = harness.recorder.offset()
    if attempt(harness.bed, play):
        harness.kill()
        notes.note_complaint(harness)
    notes.note_left_out(harness, began)
    return harness.recorder.since(began, name).with_details(details.stacks(harness))


def furnish(harness: Harness) -> None:
    for name, text in FILES.items():
        path = harness.workspace / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
    if harness.setup.profile == "web":
        (folder := harness.home / LAUNCH_DIRECTORY).mkdir()
        (folder / OWN_FILE).write_text(FILES[OWN_FILE])
        harness.change_setup(launch_directory=folder)


def take(harness: Harness, control: Trace | None, skipped: Sequence[str] = ()) -> None:
    """``control`` is the same tour without a plugin; what is not in it is the plugin's."""
    harness.note("tour/begin", step=Step.BOOT)
    harness.session.idle()
    harness.host.call(actions.UserAgrees(TEXT))
    first = step(harness, Step.TEXT, "Remember that the build uses make")
    _require_few(max((len(ask.tools) for ask in first.requests), default=0), "tools")
    read = Reply(ToolCall("read", {"file_path": "README.md"}))
    second = step(harness, Step.BUILTIN_TOOL, "Read the README", read, ANSWER)
    requests = [*first.requests, *second.requests]
    notes.note_requests(harness, requests)
    settings = _use_what_is_offered(harness, requests, control, skipped)
    _work_on_files(harness)
    step(harness, Step.BRACES, "Why does docker ps --format '{{.Names}}' 显示 {{ name }} 为空？")
    _let_a_clock_tick(first.requests)
    after = step(harness, Step.AFTER_BRACES, "And then?")
    notes.note_history(harness, after.requests)
    _cancel(harness)
    step(harness, Step.MODEL_FAILURE, "Try this", Reply(HttpError(401)))
    step(harness, Step.OUTAGE, "Try again", failures=[Reply(HttpError(500)), Reply(HttpError(429))])
    step(harness, Step.CUT_STREAM, "Once more", failures=[Reply(ANSWER, Fault.CUT)])
    _run_a_subagent(harness)
    _attach_an_image(harness, _visit_another_workspace(harness))
    trials.try_settings(harness, settings)
    harness.note("tour/begin", step=Step.COMPACTION)
    harness.command("/compact")
    if step(harness, Step.AFTER_COMPACTION, "Go on").reason == "completed":
        harness.session.flush()
    harness.note("tour/begin", step=Step.EXIT)
    harness.stop()
    notes.note_output(harness)
    notes.note_files(harness)
    code.note_calls_of_lost_members(harness)
    notes.note_complaint(harness)


def reopen(harness: Harness) -> None:
    harness.note("tour/begin", step=Step.BOOT)
    harness.host.call(actions.SessionRead(str(harness.session_id)))
    if step(harness, Step.REOPENED, "Are you still there?").reason == "completed":
        harness.session.flush()


def _require_few(count: int, what: str) -> None:
    if count > MAX_OFFERED:
        raise LimitError(f"with the plugin there are {count:,} {what}; the limit is {MAX_OFFERED}")


def switch_off_and_on(harness: Harness) -> None:
    harness.note("tour/begin", step=Step.OFF_AND_ON)
    # A plugin that provides one of the host's services takes the probe's session down with it.
    with harness.host.patience(CALL_SECONDS), suppress(ScenarioError):
        harness.host.call(actions.SubjectRestart())
        harness.settle()


def _use_what_is_offered(
    harness: Harness, requests: Sequence[Ask], control: Trace | None, skipped: Sequence[str]
) -> list[str]:
    """Returns the namespaces of the plugin's settings, which are best written last."""
    offered = {name: schema for ask in requests for name, schema in ask.tools.items()}
    tools = dict(offered)
    if RUN_CODE in offered:
        tools = harness.host.call(actions.ToolList(harness.session.label)) | offered
    offers = harness.host.call(actions.OffersList(harness.session.label))
    _require_few(len(tools), "tools")
    _require_few(len(offers.commands), "commands")
    harness.note(
        "tour/offered",
        tools=sorted(tools),
        commands=list(offers.commands),
        skills=offers.skills,
        providers=offers.providers,
        settings=offers.settings,
    )
    usual = control.first("tour/offered") if control else None
    if usual is None:
        return []
    registered = {record["tool"] for record in harness.trace().all("watch/tool")}
    left_alone = {*(set(usual["tools"]) - registered), *skipped, RUN_CODE}
    trials.try_tools(harness, {n: tools[n] for n in tools if n not in left_alone}, offered)
    own = (n for n in offers.commands if n not in usual["commands"] and f"/{n}" not in skipped)
    trials.try_commands(harness, {name: offers.commands[name] for name in own})
    trials.try_skills_and_routes(
        harness, [name for name in offers.skills if name not in usual["skills"]][:MAX_OFFERED]
    )
    trials.try_providers(harness, [n for n in offers.providers if n not in usual["providers"]])
    return [name for name in offers.settings if name not in usual["settings"]]


def _work_on_files(harness: Harness) -> None:
    """The user is asked about the last call. If a plugin keeps the answer waiting, it is given up."""
    harness.session.hook("ask-approval", name="bash")
    calls: list[trials.Call] = [
        ("write", {"file_path": WRITTEN_FILE, "content": "# A first draft\n"}),
        ("edit", {"file_path": WRITTEN_FILE, "old_string": "first", "new_string": "new"}),
        ("bash", {"command": "ls docs", "description": "Lists the drafts"}),
    ]
    harness.note("tour/begin", step=Step.FILE_TOOLS)
    prompt = prompt_of(Step.FILE_TOOLS, "Write a draft")
    trials.play_calls(harness, Step.FILE_TOOLS, prompt, calls, dict(calls))


def _let_a_clock_tick(requests: Sequence[Ask]) -> None:
    """The tour is so quick that a clock in the system prompt might not move."""
    prompts = (m.text for ask in requests for m in ask.messages if m.role == "system")
    if any(re.search(r"\d:\d\d:\d\d|\b\d{10}\b", prompt) for prompt in prompts):
        time.sleep(1)


def _cancel(harness: Harness) -> None:
    """Cancels in mid-stream, since some hosts lose the end of a turn that is cancelled earlier."""
    prompt, session = prompt_of(Step.CANCEL, "Never mind"), harness.session
    harness.note("tour/begin", step=Step.CANCEL)
    harness.redactor.hide(prompt)
    session.hook("watch-answer", name="answering")
    with replying(harness, prompt, [Reply(ANSWER, Gate())]):
        session.send(prompt)
        # A plugin may hold the answer back until it is whole, and then no piece ever comes.
        with harness.host.patience(CALL_SECONDS), suppress(DeadlineError):
            harness.host.call(actions.SessionReachOrIdle(session.label, "answering"))
    began = harness.recorder.offset()
    session.cancel()
    session.idle()
    harness.settle()
    session.idle()
    started = harness.recorder.since(began).all("event:turn/start", session=session.label)
    harness.note("tour/stopped", turns=len(started))


def _run_a_subagent(harness: Harness) -> None:
    harness.note("tour/begin", step=Step.SUBAGENT)
    began, prompt = harness.recorder.offset(), harness.script.marker("subagent")
    error = None
    try:
        reason = harness.host.call(actions.SubagentRun(harness.session.label, prompt))
    except RefusedError as refusal:
        reason, error = "error", str(refusal)
    harness.settle()
    if end := harness.recorder.since(began).first("event:turn/end"):
        reason, error = end["reason"], end["error"]
    harness.note("tour/turn", step=Step.SUBAGENT, reason=reason, error=error)


def _attach_an_image(harness: Harness, session: Session) -> None:
    """In a session that is not used again: some hosts refuse every later turn of a text model."""
    harness.note("tour/begin", step=Step.IMAGE)
    began = harness.recorder.offset()
    harness.host.call(actions.SessionSendImage(session.label, harness.script.marker("image")))
    session.idle()
    harness.settle()
    note_turns_since(harness, session, began, Step.IMAGE)


def _visit_another_workspace(harness: Harness) -> Session:
    harness.note("tour/begin", step=Step.ELSEWHERE)
    (folder := harness.home / "elsewhere" / ".git").mkdir(parents=True, exist_ok=True)
    began, asked = harness.recorder.offset(), len(harness.model.asks)
    session = harness.host.open("elsewhere", cwd=str(folder.parent))
    prompt = harness.script.marker("elsewhere")
    session.turn(prompt)
    harness.settle()
    note_turns_since(harness, session, began, Step.ELSEWHERE)
    asks = harness.model.asks[asked:]
    notes.note_elsewhere(harness, [a for a in asks if not a.by_plugin and prompt in a.text])
    return session
