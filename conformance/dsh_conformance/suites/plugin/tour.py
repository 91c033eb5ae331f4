"""The tour that a plugin is taken on: what a user would do in a first session."""

import json
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress

from dsh_conformance.console import tell
from dsh_conformance.engine.recording import attempt
from dsh_conformance.errors import DeadlineError, LimitError
from dsh_conformance.launch.harness import Harness, Turn
from dsh_conformance.model import ANSWER, Gate, HttpError, Reply, ToolCall
from dsh_conformance.protocol import actions
from dsh_conformance.protocol.trace import Trace
from dsh_conformance.suites.plugin import notes
from dsh_conformance.suites.plugin.arguments import example
from dsh_conformance.suites.plugin.names import Step
from dsh_conformance.suites.plugin.workspace import FILES, PROMPT_WORD

TOOL_SECONDS = 5
TOOLS_PER_TURN = 25
MAX_OFFERED = 500
"""Of tools, and of commands. Each request carries every tool, so the time grows with the square."""
RUN_CODE = "run_code"
"""In code mode the model is offered only this tool, and calls the others from its code."""


def record(harness: Harness, name: str, play: Callable[[], object]) -> Trace:
    began = harness.recorder.offset()
    if attempt(harness.bed, play):
        harness.kill()
        notes.note_complaint(harness)
    notes.note_left_out(harness, began)
    return harness.recorder.since(began, name)


def furnish(harness: Harness) -> None:
    for name, text in FILES.items():
        path = harness.workspace / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)


def step(
    harness: Harness, name: str, prompt: str, *replies: Reply | str, uses_tools: bool = False
) -> Turn:
    harness.note("tour/begin", step=name, usesTools=uses_tools or None)
    text = f"{prompt} ({PROMPT_WORD}, {name})"
    turn = harness.turn(text, *replies)
    harness.script.on(text, ANSWER)  # a compaction quotes it, and must not get the same reply
    harness.note("tour/turn", step=name, reason=turn.reason, error=turn.error)
    return turn


def take(harness: Harness, control: Trace | None, skipped: Sequence[str] = ()) -> None:
    """``control`` is the same tour without a plugin; what is not in it is the plugin's."""
    harness.note("tour/begin", step=Step.BOOT)
    harness.session.idle()
    first = step(harness, Step.TEXT, "Remember that the build uses make")
    _require_few(max((len(ask.tools) for ask in first.requests), default=0), "tools")
    read = Reply(ToolCall("read", {"file_path": "README.md"}))
    second = step(harness, Step.BUILTIN_TOOL, "Read the README", read, ANSWER)
    requests = [*first.requests, *second.requests]
    offered = {name: schema for ask in requests for name, schema in ask.tools.items()}
    tools = dict(offered)
    if RUN_CODE in offered:
        tools = harness.host.call(actions.ToolList(harness.session.label)) | offered
    commands = harness.host.call(actions.CommandList(harness.session.label))
    _require_few(len(tools), "tools")
    _require_few(len(commands), "commands")
    harness.note("tour/offered", tools=sorted(tools), commands=commands)
    notes.note_requests(harness, requests)

    if hosts_own := control.first("tour/offered") if control else None:
        left_alone = {*hosts_own["tools"], *skipped, RUN_CODE}
        _try_tools(
            harness, {n: schema for n, schema in tools.items() if n not in left_alone}, offered
        )
        own_commands = (f"/{name}" for name in commands if name not in hosts_own["commands"])
        _try_commands(harness, [line for line in own_commands if line not in skipped])
    step(harness, Step.BRACES, "Why does docker ps --format '{{.Names}}' 显示 {{ name }} 为空？")
    step(harness, Step.AFTER_BRACES, "And then?")
    _cancel(harness)
    step(harness, Step.MODEL_FAILURE, "Try this", Reply(HttpError(401)))
    harness.note("tour/begin", step=Step.COMPACTION)
    harness.command("/compact")
    if step(harness, Step.AFTER_COMPACTION, "Go on").reason == "completed":
        harness.session.flush()
    harness.note("tour/begin", step=Step.EXIT)
    harness.stop()
    notes.note_files(harness)
    notes.note_complaint(harness)


def reopen(harness: Harness) -> None:
    harness.note("tour/begin", step=Step.BOOT)
    harness.host.call(actions.SessionRead(str(harness.session_id)))
    if step(harness, Step.REOPENED, "Are you still there?").reason == "completed":
        harness.session.flush()


def _require_few(count: int, what: str) -> None:
    if count > MAX_OFFERED:
        raise LimitError(f"with the plugin there are {count:,} {what}; the limit is {MAX_OFFERED}")


def _cancel(harness: Harness) -> None:
    """Cancels in mid-stream, since some hosts lose the end of a turn that is cancelled earlier."""
    prompt, session = f"Never mind ({PROMPT_WORD}, cancel)", harness.session
    harness.note("tour/begin", step=Step.CANCEL)
    harness.script.on(prompt, Reply(ANSWER, Gate()))
    session.hook("watch-answer", name="answering")
    session.send(prompt)
    # A plugin may hold the answer back until it is whole, and then no piece ever comes.
    with harness.host.patience(TOOL_SECONDS), suppress(DeadlineError):
        harness.host.call(actions.SessionReachOrIdle(session.label, "answering"))
    session.cancel()
    session.idle()
    harness.script.on(prompt, ANSWER)


def _try_commands(harness: Harness, lines: list[str]) -> None:
    for line in lines:
        harness.note("tour/begin", step=line)
        with harness.host.patience(TOOL_SECONDS), suppress(DeadlineError):
            harness.command(line)


def _try_tools(
    harness: Harness, schemas: Mapping[str, object], offered: Mapping[str, object]
) -> None:
    for name, schema in schemas.items():
        is_object = isinstance(schema, dict) and schema.get("type") == "object"
        harness.note("tour/tool", tool=name, takesObject=is_object)
    waiting = [name for name, schema in schemas.items() if isinstance(schema, dict)]
    while waiting:
        batch, waiting = waiting[:TOOLS_PER_TURN], waiting[TOOLS_PER_TURN:]
        calls = [
            _call_of(name, schemas[name], harness.model.url, name in offered) for name in batch
        ]
        began = harness.recorder.offset()
        try:
            with harness.host.patience(TOOL_SECONDS):
                step(
                    harness,
                    f"tool {batch[0]}",
                    "Use your tools",
                    Reply(*calls),
                    ANSWER,
                    uses_tools=True,
                )
        except DeadlineError:
            done = {
                record["tool"] for record in harness.recorder.since(began).all("watch/tool-result")
            }
            slow, *untried = [name for name in batch if name not in done] or [""]
            harness.note("tour/tool-waited", tool=slow)
            waiting = [*untried, *waiting]
            tell(f"Gave up waiting for a tool on DSH {harness.version}; {len(waiting)} to go ...")
            harness.session.cancel()
            harness.session.idle()


def _call_of(name: str, schema: object, url: str, is_offered: bool) -> ToolCall:
    made_up = example(schema, "", url)
    arguments = made_up if isinstance(made_up, dict) else {}
    if is_offered:
        return ToolCall(name, arguments)
    code = f"return await tools[{json.dumps(name)}]({json.dumps(arguments)})"
    return ToolCall(RUN_CODE, {"code": code, "description": "Calls one tool."})
