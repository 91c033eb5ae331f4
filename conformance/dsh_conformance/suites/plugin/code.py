"""What the text of the plugin's server half shows, where running it does not."""

import re
from collections.abc import Iterator

from dsh_conformance.launch.harness import Harness
from dsh_conformance.suites import history
from dsh_conformance.toolchain import javascript

MAX_FILE_BYTES = 8 * 2**20
_NOT_RUN = re.compile(
    r"(^|/)(node_modules|tests?|__tests__|scripts|examples?|src)/|\.(test|spec)\."
)
_CALL = re.compile(r"(?m)^(?!\s*(?:/?\*|//)).*?\b[\w$]*[cC]tx\.(\w+)\.(\w+)\(")


def server_files(harness: Harness) -> Iterator[tuple[str, str]]:
    """The name and the text of each, as installed."""
    home = harness.bed.home
    if harness.subject is None:
        return
    folder = home.profile(harness.setup.profile) / "node_modules" / harness.subject.name
    for file in sorted(folder.rglob("*.*js")):
        if home.holds(file) and file.is_file() and file.stat().st_size < MAX_FILE_BYTES:
            text = file.read_text(encoding="utf-8", errors="replace")
            if "__ModuleLoader__" not in text:
                yield file.relative_to(folder).as_posix(), text


def note_calls_of_lost_members(harness: Harness) -> None:
    """Only plain calls, of a member that the code nowhere tests for."""
    files = {name: text for name, text in server_files(harness) if not _NOT_RUN.search(name)}
    places: dict[str, str] = {}
    for name, text in files.items():
        for call in _CALL.finditer(text):
            member = f"{call[1]}.{call[2]}"
            if member not in places and history.removed_in(member, harness.version):
                line = text.count("\n", 0, call.start(1)) + 1
                places[member] = f"{name}:{line}"
    for member, place in places.items():
        method = member.partition(".")[2]
        tested = re.compile(rf"""\.{method}\b(?!\()|["']{method}["']\s+in\b""")
        is_gone = harness.version not in history.hosts_with(member)
        if is_gone and not any(map(tested.search, files.values())):
            harness.note("tour/lost-call", member=member, at=place)


def note_whose_paths(harness: Harness) -> None:
    """A call that nothing answers may be meant for another plugin, unless the server half names it."""
    calls = harness.trace().all("page/call")
    dead = sorted({call["path"] for call in calls if call["status"] in (404, 405)})
    code = "".join(text for _, text in server_files(harness)) if dead else ""
    for path in dead:
        first = next((part for part in path.split("/") if part not in ("", "api", "plugins")), "")
        if first and f"/{first}" in code:
            harness.note("page/own-path", path=path)


def place_of_a_syntax_error(harness: Harness) -> str | None:
    """Node says where a module that it imports is malformed only if nobody catches the error."""
    for name, text in server_files(harness):
        is_run = not _NOT_RUN.search(name.removeprefix("src/"))
        if is_run and (line := javascript.first_error(text.encode())):
            return f"{name}:{line}"
    return None
