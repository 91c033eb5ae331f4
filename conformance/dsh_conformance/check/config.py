"""``dsh-conformance.toml``: what a plugin's author can add to a check."""

import re
from pathlib import Path, PurePosixPath
from typing import Annotated, Any, Literal

from msgspec import Meta

from dsh_conformance.errors import UsageError
from dsh_conformance.userfiles import Table, read_toml

FILE = "dsh-conformance.toml"
Profile = Literal["headless", "web"]
Text = Annotated[str, Meta(pattern=r"\S")]

# They confine the host to its throwaway home and to the scripted model.
_RESERVED = re.compile(
    r"HOME|TMPDIR|NODE_OPTIONS|DSH_HOME|DSH_TELEMETRY_.*|DEEPSEEK_(API_KEY|BASE_URL)|CONFORMANCE_.*"
)


class Accepted(Table, frozen=True):
    id: str
    reason: Text
    dsh: list[str] = []
    containing: str = ""


class Call(Table, frozen=True):
    name: str
    arguments: dict[str, Any] = {}


class Step(Table, frozen=True):
    prompt: Text | None = None
    command: Text | None = None
    restart: bool = False
    new_session: bool = False
    tool_calls: list[Call] = []
    reply: Text = "OK."
    plugin_reply: Text | None = None
    model_sees: list[Text] = []
    model_lacks: list[Text] = []
    file: Text | None = None
    contains: list[Text] = []


class Story(Table, frozen=True):
    name: Annotated[str, Meta(pattern=r"^\w[\w -]*$")]
    step: Annotated[list[Step], Meta(min_length=1)]


class Config(Table, frozen=True):
    profile: Profile | None = None
    row: str | None = None
    config: dict[str, Any] | None = None
    env: dict[Annotated[str, Meta(pattern=r"^\w+$")], str] = {}
    companions: list[str] = []
    skip: list[Text] = []
    accept: list[Accepted] = []
    scenario: list[Story] = []


def is_reserved(variable: str) -> bool:
    return bool(_RESERVED.fullmatch(variable))


def require_safe_environment(env: dict[str, str], where: object) -> None:
    if reserved := list(filter(is_reserved, env)):
        raise UsageError(f"{where}: {reserved[0]} cannot be set: the throwaway home depends on it")


def load(path: Path) -> Config:
    config = read_toml(path, Config)
    require_safe_environment(config.env, path)
    names = [story.name for story in config.scenario]
    for story in config.scenario:
        if names.count(story.name) > 1:
            raise UsageError(f"{path}: two scenarios are named {story.name}")
        for number, step in enumerate(story.step, 1):
            if problem := _problem_with(step):
                raise UsageError(f"{path}: step {number} of the scenario {story.name} {problem}")
    return config


def _problem_with(step: Step) -> str | None:
    if not (step.prompt or step.command or step.restart or step.new_session or step.file):
        return "needs `prompt`, `command`, `restart`, `new_session` or `file`"
    if not step.prompt and (step.tool_calls or step.model_sees or step.model_lacks):
        return "has no `prompt` to which its calls or expectations could belong"
    if step.contains and not step.file:
        return "has `contains` but no `file`"
    if step.file and (step.file.startswith("/") or ".." in PurePosixPath(step.file).parts):
        return "must give `file` as a pattern below the home, such as .dsh/notes/*.md"
    return None
