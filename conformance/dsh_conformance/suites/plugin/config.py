"""``dsh-conformance.toml``: what a plugin's author can add to a check."""

from pathlib import Path, PurePosixPath
from typing import Annotated, Any

from msgspec import Meta

from dsh_conformance.engine.expectations import Expected
from dsh_conformance.errors import UsageError
from dsh_conformance.launch.boot import ProfileName
from dsh_conformance.protocol.launch import require_settable
from dsh_conformance.userfiles import Table, read_toml

FILE = "dsh-conformance.toml"
Text = Annotated[str, Meta(pattern=r"\S")]


class Call(Table, frozen=True):
    name: str
    arguments: dict[str, Any] = {}


class ScenarioStep(Table, frozen=True):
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
    click: list[Text] = []
    page_shows: list[Text] = []
    page_lacks: list[Text] = []

    @property
    def uses_the_page(self) -> bool:
        return bool(self.click or self.page_shows or self.page_lacks)


class Scenario(Table, frozen=True):
    name: Annotated[str, Meta(pattern=r"^(?![ -])[\w \xa1-\U0010ffff-]+$")]
    step: Annotated[list[ScenarioStep], Meta(min_length=1)]

    @property
    def uses_the_page(self) -> bool:
        return any(step.uses_the_page for step in self.step)


class Row(Table, frozen=True):
    id: Text
    name: Text
    config: dict[str, Any] = {}


class Config(Table, frozen=True):
    profile: ProfileName | None = None
    browser: bool = True
    rows: list[Row] = []
    row: str | None = None
    config: dict[str, Any] | None = None
    env: dict[Annotated[str, Meta(pattern=r"^\w+$")], str] = {}
    companions: list[str] = []
    skip: list[Text] = []
    accept: list[Expected] = []
    scenario: list[Scenario] = []


def load(path: Path) -> Config:
    config = read_toml(path, Config)
    require_settable(config.env, path)
    names = [scenario.name for scenario in config.scenario]
    for scenario in config.scenario:
        if names.count(scenario.name) > 1:
            raise UsageError(f"{path}: two scenarios are named {scenario.name}")
        for number, step in enumerate(scenario.step, 1):
            if problem := _problem_with(step):
                raise UsageError(f"{path}: step {number} of the scenario {scenario.name} {problem}")
    return config


def _problem_with(step: ScenarioStep) -> str | None:
    acts = step.prompt or step.command or step.restart or step.new_session
    if not (acts or step.file or step.uses_the_page):
        return (
            "needs `prompt`, `command`, `restart`, `new_session`, `file`, `click` or `page_shows`"
        )
    if not step.prompt and (step.tool_calls or step.model_sees or step.model_lacks):
        return "has no `prompt` to which its calls or expectations could belong"
    if step.contains and not step.file:
        return "has `contains` but no `file`"
    if step.file and (step.file.startswith("/") or ".." in PurePosixPath(step.file).parts):
        return "must give `file` as a pattern below the home, such as .dsh/notes/*.md"
    return None
