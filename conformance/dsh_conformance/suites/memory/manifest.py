"""``dsh-memory.toml``: what a memory plugin tells the area about itself. All of it is optional."""

import json
import re
from collections.abc import Iterator
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, Any, get_args

from msgspec import Meta

from dsh_conformance.engine.expectations import Expected
from dsh_conformance.errors import UsageError
from dsh_conformance.launch.boot import ProfileName
from dsh_conformance.suites.memory.definition import Policy, area
from dsh_conformance.userfiles import Table, read_toml

FILE = "dsh-memory.toml"
POLICIES: tuple[Policy, ...] = get_args(Policy)
_FOR_LISTENERS = ("capture", "distil", "queue")
"""The policies of a plugin that takes its facts from the turns."""
Positive = Annotated[int, Meta(gt=0)]


class Recall(Table, frozen=True):
    by_search: bool = False
    brief: Positive | None = None
    per_prompt: Positive | None = None


class Distil(Table, frozen=True):
    reply: str | None = None
    nothing: str = "Nothing to remember."
    attempts: Positive | None = None
    backoff_ms: Positive | None = None
    route: dict[str, Any] | None = None


class Tool(Table, frozen=True):
    name: str
    arguments: dict[str, Any] = {}


class Tools(Table, frozen=True):
    search: Tool | None = None
    write: Tool | None = None
    jobs: Tool | None = None
    retry: Tool | None = None


class Remember(Table, frozen=True):
    """How a fact is stored, if saying it is not enough."""

    tool: Tool | None = None
    command: str | None = None


class MemoryManifest(Table, frozen=True):
    profile: ProfileName | None = None
    policy: list[str] | None = None
    notes: str | None = None
    jobs: str | None = None
    receipts: str | None = None
    row: str | None = None
    config: dict[str, Any] = {}
    rows: dict[str, dict[str, Any]] = {}
    remember: Remember = Remember()
    recall: Recall = Recall()
    distil: Distil = Distil()
    tools: Tools = Tools()
    accept: list[Expected] = []

    @property
    def listens(self) -> bool:
        return self.remember == Remember()

    def follows(self, policy: Policy) -> bool:
        """To name a queue of jobs is to claim the reference plugin's design, unless `policy` says less."""
        if self.policy is None:
            return self.jobs is not None and self.listens
        return policy in self.policy


def read(path: Path) -> MemoryManifest:
    manifest = read_toml(path, MemoryManifest)
    if problem := next(_problems(manifest), None):
        raise UsageError(f"{path}: {problem}")
    return manifest


def _problems(manifest: MemoryManifest) -> Iterator[str]:
    for key in ("notes", "jobs", "receipts"):
        # Scenarios edit and delete what these match, so they must stay in the throwaway home.
        pattern = getattr(manifest, key)
        is_inside = re.fullmatch(r"\{(home|dsh_home|workspace)\}(/[^/]+)+", pattern or "")
        if pattern is not None and (not is_inside or ".." in pattern.split("/")):
            yield f"`{key}` must be a file pattern below {{home}}/, {{dsh_home}}/ or {{workspace}}/"
    tool, command = manifest.remember.tool, manifest.remember.command
    if tool and command is not None:
        yield "`remember` takes `tool` or `command`, not both"
    if command is not None and not command.startswith("/"):
        yield "`remember.command` must begin with /"
    templates = {
        "distil.reply": manifest.distil.reply,
        "remember.command": command,
        "remember.tool.arguments": tool.arguments if tool else None,
    }
    for key, template in templates.items():
        if template is not None and "{text}" not in str(template):
            yield f"`{key}` must contain {{text}}"
    if manifest.recall.by_search and not manifest.tools.search:
        yield "`recall.by_search` needs `tools.search`"
    for policy in manifest.policy or ():
        if policy not in POLICIES:
            yield f"there is no policy {policy!r}; the policies are {', '.join(POLICIES)}"
        if policy in _FOR_LISTENERS and not manifest.listens:
            yield f"the policy {policy} is about facts taken from turns, so it excludes `remember`"
    ids = [rule.id for rule in area.rules]
    for accepted in manifest.accept:
        if accepted.id not in ids:
            (nearest,) = get_close_matches(accepted.id, ids, n=1, cutoff=0)
            yield f"no memory contract has the id {accepted.id}; did you mean {nearest}?"


def fill(template: Any, **values: object) -> Any:
    """A copy of a TOML value with each ``{name}`` in its strings replaced."""
    if isinstance(template, dict):
        return {key: fill(item, **values) for key, item in template.items()}
    if isinstance(template, list):
        return [fill(item, **values) for item in template]
    if isinstance(template, str):
        return re.sub(r"\{(\w+)\}", lambda name: str(values.get(name[1], name[0])), template)
    return template


def fill_reply(template: str, **values: str) -> str:
    """Values are escaped as inside a JSON string, since most replies are JSON."""
    escaped = {name: json.dumps(text, ensure_ascii=False)[1:-1] for name, text in values.items()}
    return str(fill(template, **escaped))
