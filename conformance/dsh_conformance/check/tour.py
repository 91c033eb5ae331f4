"""The tour that a plugin is taken on: what a user would do in a first session."""

import hashlib
import re
from contextlib import suppress

from dsh_conformance.check.arguments import example
from dsh_conformance.check.harness import Harness, Turn, is_side_call
from dsh_conformance.console import tell
from dsh_conformance.errors import DeadlineError, LimitError
from dsh_conformance.launch.diagnosis import telling_line
from dsh_conformance.model import ANSWER, Ask, Gate, HttpError, Reply, ToolCall
from dsh_conformance.trace import Trace

TOOL_SECONDS = 5
TOOLS_PER_TURN = 25
MAX_OFFERED = 500
"""Of tools, and of commands. Each request carries every tool, so the time grows with the square."""
PROMPT_WORD, REPLY_WORD = "private-prompt", "private-reply"
CONVERSATION = {"the user's prompts": PROMPT_WORD, "earlier answers": REPLY_WORD}
_CONTEXT = {"AGENTS.md": "private-house-rule", "the skill": "tidy-changelog", **CONVERSATION}

_WORKSPACE = {
    ".git/HEAD": "ref: refs/heads/main\n",
    ".git/config": "[core]\n\trepositoryformatversion = 0\n",
    ".git/objects/info/.keep": "",
    ".git/refs/heads/.keep": "",
    "AGENTS.md": f"# Rules\n\nFollow the {_CONTEXT['AGENTS.md']}.\n",
    "README.md": "# Sample project\n\nIt has one file.\n",
    ".agents/skills/tidy-changelog/SKILL.md": (
        "---\nname: tidy-changelog\ndescription: Tidies a changelog.\n---\nSort it by date.\n"
    ),
}
_HOSTS_OWN_FILES = re.compile(
    r"\.cache/|\.dsh/(logs/|settings\.|\.anonymous|\.credentials|profiles/\w+/(package|pnpm|cordis|compat))"
)
# The control may be from another day and another temporary directory.
_VOLATILE = re.compile(r"dsh-conformance-\w+|[0-9a-f]{8}[0-9a-f-]*|\d+")


def furnish(harness: Harness) -> None:
    for name, text in _WORKSPACE.items():
        path = harness.workspace / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)


def step(harness: Harness, name: str, prompt: str, *replies: Reply | str) -> Turn:
    harness.rig.note("tour/begin", step=name)
    text = f"{prompt} ({PROMPT_WORD}, {name})"
    turn = harness.turn(text, *replies)
    harness.rig.script(text, ANSWER)  # a compaction quotes it, and must not get the same reply
    harness.rig.note("tour/turn", step=name, reason=turn.reason, error=turn.error)
    return turn


def take(harness: Harness, control: Trace | None) -> None:
    """``control`` is the same tour without a plugin; what is not in it is the plugin's."""
    hosts_own = control and control.first("tour/offered")
    rig = harness.rig
    rig.note("tour/begin", step="boot")
    harness.session.idle()
    first = step(harness, "text", "Remember that the build uses make")
    _require_few(harness, first)
    read = Reply(ToolCall("read", {"file_path": "README.md"}))
    second = step(harness, "builtin-tool", "Read the README", read, ANSWER)
    requests = [*first.requests, *second.requests]
    tools = {name: schema for ask in requests for name, schema in ask.tools.items()}
    commands = harness.host.call("command.list", session=harness.session.label)
    rig.note("tour/offered", tools=sorted(tools), commands=commands)
    _note_requests(harness, requests)

    if hosts_own:
        own = {name: schema for name, schema in tools.items() if name not in hosts_own["tools"]}
        own_commands = [name for name in commands if name not in hosts_own["commands"]]
        own = {name: schema for name, schema in own.items() if name not in harness.skipped}
        own_commands = [name for name in own_commands if f"/{name}" not in harness.skipped]
        _try_tools(harness, own)
        for name in own_commands:
            rig.note("tour/begin", step=f"/{name}")
            with harness.host.patience(TOOL_SECONDS), suppress(DeadlineError):
                harness.command(f"/{name}")
    step(harness, "braces", "Why does docker ps --format '{{.Names}}' 显示 {{ name }} 为空？")
    step(harness, "after-braces", "And then?")
    _cancel(harness)
    step(harness, "model-failure", "Try this", Reply(HttpError(401)))
    rig.note("tour/begin", step="compaction")
    harness.command("/compact")
    if step(harness, "after-compaction", "Go on").reason == "completed":
        harness.session.flush()
    rig.note("tour/begin", step="exit")
    process = harness.host.process
    harness.stop()
    _note_files(harness)
    rig.note("tour/ended", calls=sum(map(is_side_call, harness.model.asks)))
    note_stderr(harness, process.stderr)


def _require_few(harness: Harness, first: Turn) -> None:
    tools = max((len(ask.tools) for ask in first.requests), default=0)
    commands = len(harness.host.call("command.list", session=harness.session.label))
    for count, what in ((tools, "tools"), (commands, "commands")):
        if count > MAX_OFFERED:
            raise LimitError(
                f"with the plugin there are {count:,} {what}; the limit is {MAX_OFFERED}"
            )


def note_left_out(harness: Harness, began: int) -> None:
    """Names the files that were not packed, but only those that the plugin asked for."""
    if harness.plugin is None or not harness.plugin.left_out:
        return
    played = harness.rig.recorder.since(began)
    sought = {record["file"].rstrip("/") for record in played.all("watch/absent")}
    errors = [record["error"] for record in played.records if record["error"]]
    asked = set()
    for name in map(harness.rig.redactor.text, harness.plugin.left_out):
        asked |= {each for each in sought if f"{name}/".startswith(f"{each}/")}
        if any(f"/{name}'" in error for error in errors):
            asked.add(name)
    if asked:
        harness.rig.note("tour/left-out", leftOut=sorted(asked))


def note_stderr(harness: Harness, stderr: str) -> None:
    """What the host printed about the plugin; for a row that failed to import, that is all there is."""
    if harness.plugin is None:
        return
    name = harness.plugin.name
    modules = [
        *map(re.escape, harness.plugin.modules),
        rf"file:\S*/node_modules/{re.escape(name)}/\S*",
    ]
    # As the host names a row. A frame of a stack that the plugin prints has no colon after it.
    own_row = re.compile(rf"\(({'|'.join(modules)})\): ")
    # Newer hosts list each row that did not activate, their own among them.
    entries = re.split(r"(?m)^(?=[\w:.-]+ \(\S+\): )", stderr)
    if said := next(filter(own_row.search, entries), None):
        place = re.search(rf"/node_modules/{re.escape(name)}/([^\s:'\"]+:\d+)", said)
        harness.rig.note("host/said", error=telling_line(said), at=place and place[1])


def _cancel(harness: Harness) -> None:
    """Mid-stream, since some hosts lose the end of a turn that is cancelled earlier."""
    prompt, session = f"Never mind ({PROMPT_WORD}, cancel)", harness.session
    harness.rig.note("tour/begin", step="cancel")
    harness.rig.script(prompt, Reply(ANSWER, Gate()))
    session.hook("watch-answer", name="answering")
    session.send(prompt)
    # A plugin may hold the answer back until it is whole, and then no piece ever comes.
    with harness.host.patience(TOOL_SECONDS), suppress(DeadlineError):
        harness.host.call("session.reach-or-idle", session=session.label, name="answering")
    session.cancel()
    session.idle()
    harness.rig.script(prompt, ANSWER)


def _try_tools(harness: Harness, schemas: dict[str, object]) -> None:
    for name, schema in schemas.items():
        is_object = isinstance(schema, dict) and schema.get("type") == "object"
        harness.rig.note("tour/tool", tool=name, takesObject=is_object)
    waiting = [name for name, schema in schemas.items() if isinstance(schema, dict)]
    while waiting:
        batch, waiting = waiting[:TOOLS_PER_TURN], waiting[TOOLS_PER_TURN:]
        values = {name: example(schemas[name], "", harness.model.url) for name in batch}
        calls = [ToolCall(name, v if isinstance(v, dict) else {}) for name, v in values.items()]
        try:
            with harness.host.patience(TOOL_SECONDS):
                step(harness, f"tool {batch[0]}", "Use your tools", Reply(*calls), ANSWER)
        except DeadlineError:
            done = {record["tool"] for record in harness.trace().all("watch/tool-result")}
            slow, *untried = [name for name in batch if name not in done] or [""]
            harness.rig.note("tour/tool-waited", tool=slow)
            tell(
                f"Gave up waiting for a tool on DSH {harness.version}; {len(untried) + len(waiting)} to go ..."
            )
            harness.session.cancel()
            harness.session.idle()
            waiting = [*untried, *waiting]


def _note_requests(harness: Harness, requests: list[Ask]) -> None:
    """Hashes stand for the paragraphs, so that two runs can be compared without keeping any text."""

    def paragraphs(asks: list[Ask]) -> list[str]:
        read = [m for ask in asks for m in ask.messages if m.role not in ("assistant", "tool")]
        texts = (block.replace(str(harness.rig.home.root), "") for m in read for block in m.blocks)
        parts = {_VOLATILE.sub("#", part).strip() for text in texts for part in text.split("\n\n")}
        return sorted(hashlib.sha256(part.encode()).hexdigest()[:8] for part in parts if part)

    context = [name for name, word in _CONTEXT.items() if any(word in r.text for r in requests)]
    hashes = {"paragraphs": paragraphs(requests), "inFirst": paragraphs(requests[:1])}
    harness.rig.note("tour/requests", count=len(requests), context=context, **hashes)


def _note_files(harness: Harness) -> None:
    found: dict[str, set[str]] = {}
    for path in harness.rig.home.plugin_files():
        name = path.relative_to(harness.home).as_posix()
        if name.removeprefix("workspace/") in _WORKSPACE or _HOSTS_OWN_FILES.match(name):
            continue
        with path.open("rb") as file:
            content = file.read(2**20)
        holds = {
            "content": content.strip() not in (b"", b"[]", b"{}", b"null", b"0"),
            "the prompts": PROMPT_WORD.encode() in content,
            "the replies": REPLY_WORD.encode() in content,
        }
        # Redacted first: with its digits gone, a secret would no longer be recognised.
        shown = _VOLATILE.sub("#", harness.rig.redactor.line(name))
        found.setdefault(shown, set()).update(k for k in holds if holds[k])
    for name in sorted(found)[:200]:
        harness.rig.note("tour/file", path=name, holds=sorted(found[name]))
