"""``dsh-memory.toml``: what a memory plugin tells the area about itself. All of it is optional."""

import json
import re
from pathlib import Path
from typing import Annotated, Any

import msgspec
from msgspec import Meta

from dsh_conformance.bundled import bundled
from dsh_conformance.errors import UsageError
from dsh_conformance.plugins.packing import pack
from dsh_conformance.plugins.plugin import Plugin
from dsh_conformance.plugins.reading import read_bundled
from dsh_conformance.toolchain.settings import Settings
from dsh_conformance.userfiles import Table, read_toml

FILE = "dsh-memory.toml"
ROLE = "memory"
"""A job's plugin with this role stands in for the reference plugin."""
Positive = Annotated[int, Meta(gt=0)]


class Recall(Table, frozen=True):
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


class MemoryManifest(Table, frozen=True):
    notes: str | None = None
    jobs: str | None = None
    receipts: str | None = None
    row: str | None = None
    config: dict[str, Any] = {}
    recall: Recall = Recall()
    distil: Distil = Distil()
    tools: Tools = Tools()


def pack_subject(directory: Path, workspace: Path, settings: Settings) -> Plugin:
    """Packs the plugin that `--subject` names, and reads its manifest, which need not be packed."""
    if not directory.is_dir():
        raise UsageError(f"--subject {directory} is not a directory")
    plugin = pack(str(directory), workspace, settings)
    if problem := plugin.patch_problem or (None if plugin.rows else "it inserts no row with an id"):
        raise UsageError(f"{directory} does not describe a DSH plugin: {problem}")
    return _with_manifest(plugin, directory)


def reference_plugin() -> Plugin:
    folder = "fixtures/reference-memory"
    return _with_manifest(read_bundled(folder), bundled(folder))


def _with_manifest(subject: Plugin, directory: Path) -> Plugin:
    path = directory / FILE
    manifest = read_toml(path, MemoryManifest) if path.exists() else MemoryManifest()
    for key in ("notes", "jobs", "receipts"):
        # Scenarios edit and delete what these match, so they must stay in the throwaway home.
        pattern = getattr(manifest, key)
        is_inside = re.fullmatch(r"\{(home|dsh_home|workspace)\}(/[^/]+)+", pattern or "")
        if pattern is not None and (not is_inside or ".." in pattern.split("/")):
            places = "{home}/, {dsh_home}/ or {workspace}/"
            raise UsageError(f"{path}: `{key}` must be a file pattern below {places}")
    if manifest.row not in (None, *subject.rows):
        raise UsageError(f"{path}: `row` must be one of {', '.join(subject.rows)}")
    if manifest.distil.reply is not None and "{text}" not in manifest.distil.reply:
        raise UsageError(f"{path}: `distil.reply` must contain {{text}}")
    return msgspec.structs.replace(subject, manifest=manifest)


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
