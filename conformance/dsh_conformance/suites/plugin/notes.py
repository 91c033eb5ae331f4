"""Records what the tour can see from outside the host: requests, files and standard error."""

import hashlib
import re
from collections import Counter

from dsh_conformance.launch.harness import Harness
from dsh_conformance.model import Ask
from dsh_conformance.suites.plugin import code
from dsh_conformance.suites.plugin.workspace import (
    CONTEXT,
    FILES,
    LAUNCH_DIRECTORY,
    OWN_FILE,
    PROMPT_WORD,
    REPLY_WORD,
    WRITTEN_FILE,
)
from dsh_conformance.system.diagnosis import telling_line

MAX_FILES = 200
MAX_NUMBERS = 50
LONG_TEXT = 200
"""In characters. A shorter one, such as the time, may well be added to each step."""
_HOSTS_OWN_FILES = re.compile(
    r"\.cache/|\.dsh/(logs/|settings\.|\.anonymous|\.credentials|attachments/|profiles/\w+/(package|pnpm|cordis|compat|\.plugin-manager/))"
)
# The control may be from another day and another temporary directory.
_VOLATILE = re.compile(r"dsh-conformance-\w+|[0-9a-f]{8}[0-9a-f-]*|\d+")
_COUNT = re.compile(r"(?<![\w.:/-])\d{1,9}(?![\w.:/%-])", re.ASCII)
_TIMES = re.compile(
    r"(?i)[\d.]+ ?(?:m?s\b|sec|min|毫?秒|分钟)"
    r"|(?:ms|time|duration|elapsed|age|sec\w*)\W{1,4}[\d.]+"
)


def note_requests(harness: Harness, requests: list[Ask]) -> None:
    """Hashes stand for the paragraphs, so that two runs can be compared without keeping any text."""

    def paragraphs(asks: list[Ask]) -> list[str]:
        read = [m for ask in asks for m in ask.messages if m.role not in ("assistant", "tool")]
        texts = (block.replace(str(harness.bed.home.root), "") for m in read for block in m.blocks)
        parts = {_VOLATILE.sub("#", part).strip() for text in texts for part in text.split("\n\n")}
        return sorted(_short_hash(part) for part in parts if part)

    harness.note(
        "tour/requests",
        count=len(requests),
        context=[name for name, word in CONTEXT.items() if any(word in r.text for r in requests)],
        paragraphs=paragraphs(requests),
        inFirst=paragraphs(requests[:1]),
    )


def note_answers(harness: Harness, tools: list[str], requests: list[Ask]) -> None:
    """Enough to compare a tool's answers between two hosts, without keeping any text."""
    told = (
        [r for m in ask.messages for r in m.tool_results] for ask in requests if not ask.by_plugin
    )
    answers = max(told, key=len, default=[])[-len(tools) :]
    if len(answers) < len(tools):
        return
    for tool, answer in zip(tools, answers, strict=True):
        text = _TIMES.sub("", answer.replace(str(harness.bed.home.root), ""))
        harness.note(
            "tour/answer",
            tool=tool,
            wording=_short_hash(_VOLATILE.sub("#", text)),
            numbers=[int(number) > 0 for number in _COUNT.findall(text)][:MAX_NUMBERS],
            showsPrompts=PROMPT_WORD in answer,
        )


def _short_hash(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:8]


def note_history(harness: Harness, newest: list[Ask]) -> None:
    """What the requests so far have in common, and what has piled up in the newest."""
    asks = [ask for ask in harness.model.asks if ask.tools and not ask.by_plugin]
    prompts = {m.text for ask in asks for m in ask.messages if m.role == "system"}
    shapes = {re.sub(r"\d+", "#", prompt) for prompt in prompts}
    added = (
        block for ask in newest[-1:] for m in ask.messages if m.role == "user" for block in m.blocks
    )
    copies = Counter(block for block in added if len(block) >= LONG_TEXT)
    harness.note(
        "tour/history",
        count=len(asks),
        ticks=len(prompts) - len(shapes),
        copies=max(copies.values(), default=0),
    )


def note_elsewhere(harness: Harness, requests: list[Ask]) -> None:
    text = "".join(request.text for request in requests)
    harness.note("tour/elsewhere", showsPrompts=PROMPT_WORD in text, showsFiles=OWN_FILE in text)


def note_output(harness: Harness) -> None:
    printed = harness.bed.launcher.processes[-1].stdout
    harness.note("tour/output", lines=len(printed.strip().splitlines()))


def note_files(harness: Harness) -> None:
    found: dict[str, set[str]] = {}
    for path in harness.bed.home.plugin_files():
        name = path.relative_to(harness.home).as_posix()
        inside = name.removeprefix("workspace/").removeprefix(f"{LAUNCH_DIRECTORY}/")
        if inside in (*FILES, WRITTEN_FILE) or _HOSTS_OWN_FILES.match(name):
            continue
        with path.open("rb") as file:
            content = file.read(2**20)
        holds = {
            "content": content.strip() not in (b"", b"[]", b"{}", b"null", b"0"),
            "the prompts": PROMPT_WORD.encode() in content,
            "the replies": REPLY_WORD.encode() in content,
        }
        # Redacted first: with its digits gone, a secret would no longer be recognised.
        shown = _VOLATILE.sub("#", harness.redactor.line(name))
        found.setdefault(shown, set()).update(what for what in holds if holds[what])
    for name in sorted(found)[:MAX_FILES]:
        harness.note("tour/file", path=name, holds=sorted(found[name]))


def note_complaint(harness: Harness) -> None:
    """Records what the last host printed about the plugin. A failed import shows nowhere else."""
    plugin, processes = harness.subject, harness.bed.launcher.processes
    if plugin is None or not processes:
        return
    folder = re.escape(f"/node_modules/{plugin.name}/")
    modules = [*map(re.escape, plugin.modules), rf"file:\S*{folder}\S*"]
    # As the host names a row. A frame of a stack that the plugin prints has no colon after it.
    own_row = re.compile(rf"\(({'|'.join(modules)})\): ")
    # Newer hosts list each row that did not activate, their own among them.
    entries = re.split(r"(?m)^(?=[\w:.-]+ \(\S+\): )", processes[-1].stderr)
    if said := next(filter(own_row.search, entries), None):
        place = re.search(rf"{folder}([^\s:'\"]+:\d+)", said)
        at = place[1] if place else None
        if at is None and re.search("SyntaxError: (?!The requested module)|failed to import", said):
            at = code.place_of_a_syntax_error(harness)
        harness.note("host/said", error=telling_line(said), at=at)


def note_left_out(harness: Harness, began: int) -> None:
    """Names the files that were not packed, but only those that the plugin asked for."""
    if harness.subject is None or not harness.subject.left_out:
        return
    played = harness.recorder.since(began)
    sought = {record["file"].rstrip("/") for record in played.all("watch/absent")}
    errors = [record["error"] for record in played.records if record["error"]]
    asked = set()
    for name in map(harness.redactor.text, harness.subject.left_out):
        asked |= {each for each in sought if f"{name}/".startswith(f"{each}/")}
        if any(f"/{name}'" in error for error in errors):
            asked.add(name)
    if asked:
        harness.note("tour/left-out", leftOut=sorted(asked))
