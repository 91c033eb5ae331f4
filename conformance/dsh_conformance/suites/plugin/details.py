"""What an author is shown beside a failure: stacks, values and what the plugin printed."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress

import msgspec

from dsh_conformance.launch.harness import Harness
from dsh_conformance.protocol.trace import Detail

MAX_LINES = 15
MAX_CHARACTERS = 1500
_MAX_STACK_BYTES = 2**20
_HOSTS_OWN_OUTPUT = re.compile(r"\(node:\d+\)|\(Use `node|dsh web: ")


def detail(harness: Harness, label: str, text: str, place: str | None = None) -> Detail:
    """Cut last: the first half of a secret would no longer be recognised."""
    shown = harness.redactor.for_the_author(text)
    lines = shown[:MAX_CHARACTERS].splitlines()[:MAX_LINES]
    rest = "\n…" if len("\n".join(lines)) < len(shown) else ""
    return Detail(label, "\n".join(lines) + rest, place)


def stacks(harness: Harness) -> Iterator[Detail]:
    """One for each place, with the paths starting from the plugin's own folder."""
    with harness.bed.home.stacks.open("rb") as file:
        lines = file.readlines(_MAX_STACK_BYTES)
    saved = {}
    for line in lines:
        with suppress(msgspec.DecodeError, RecursionError):  # the plugin can write there too
            stack = msgspec.json.decode(line, type=Detail)
            saved[stack.place] = stack.text
    name = re.escape(harness.subject.name) if harness.subject else ""
    for place, text in saved.items():
        if place:
            text = re.sub(rf"(file://)?/[^(\n]*/node_modules/{name}/", "", text)
            yield detail(harness, "Stack", text, harness.redactor.text(place, is_name=True))


def output(harness: Harness) -> list[Detail]:
    printed = "".join(each.stdout + each.stderr for each in harness.bed.launcher.processes)
    lines = [line for line in printed.splitlines() if not _HOSTS_OWN_OUTPUT.match(line)]
    return [detail(harness, "Printed", "\n".join(lines[-MAX_LINES:]))] if any(lines) else []


def around(text: str, within: Iterable[str]) -> str:
    """The lines that hold the text."""
    first = text.splitlines()[0]
    return "\n".join(
        dict.fromkeys(ln for each in within for ln in each.splitlines() if first in ln)
    )
