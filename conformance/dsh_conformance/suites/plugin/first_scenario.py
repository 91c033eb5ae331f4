"""Writes a first scenario for a plugin, from what its tools answer on the newest known host."""

import json
import re
from pathlib import Path

from dsh_conformance.console import tell
from dsh_conformance.launch.harness import Harness
from dsh_conformance.launch.testbed import open_testbed
from dsh_conformance.model import ANSWER, Reply, ToolCall
from dsh_conformance.plugins.packing import pack
from dsh_conformance.suites.plugin import tour
from dsh_conformance.suites.plugin.arguments import argument_sets
from dsh_conformance.system.folders import Throwaway
from dsh_conformance.toolchain import engines, specs
from dsh_conformance.toolchain.cell import Cell
from dsh_conformance.toolchain.settings import Settings
from dsh_conformance.versions import known

MAX_TOOLS = 10
_WORDS = re.compile(r"[^\W\d_]{2,}(?: [^\W\d_]+){0,4}")
"""The beginning of an answer that is least likely to differ next time."""


def first_scenario(directory: Path) -> str:
    """As TOML. It is empty if no tool of the plugin's gave an answer."""
    with Throwaway() as workspace:
        plugin = pack(str(directory), workspace / "plugin")
        dsh = specs.parse_dsh(known().default_dsh[-1:])[0].install()
        cell = Cell(dsh, specs.parse_nodes([engines.one_node_for([dsh])])[0].install(dsh))
        tell(f"Calling its tools on DSH {dsh.version}, confined ...")
        with open_testbed(cell, Settings(), "init") as bed:
            harness = Harness(bed, "web" if plugin.meant_for[0] == "web" else "headless")
            harness.change_setup(builds_browser_code=harness.setup.profile == "headless")
            tour.furnish(harness)
            harness.add_subject(plugin)
            offered = {n: s for ask in harness.turn("Hello").requests for n, s in ask.tools.items()}
            own = [r["tool"] for r in harness.trace().all("watch/tool") if r["tool"] in offered]
            steps = "".join(_step(harness, name, offered[name]) for name in own[:MAX_TOOLS])
    return f'\n[[scenario]]\nname = "its tools answer"\n{steps}' if steps else ""


def _step(harness: Harness, name: str, schema: dict[str, object]) -> str:
    """The scripted model has another address each time, so no argument may hold it."""
    arguments, prompt = argument_sets(schema, "http://127.0.0.1:9")[0], f"Use {name}."
    began = harness.recorder.offset()
    answers = harness.turn(prompt, Reply(ToolCall(name, arguments)), ANSWER).tool_results
    if not answers or harness.recorder.since(began).first("watch/tool-result", isError=True):
        return ""
    words = _WORDS.search(answers[0].partition("/")[0])
    return (
        f"\n[[scenario.step]]\nprompt = {_toml(prompt)}\n"
        f"tool_calls = [{_toml({'name': name, 'arguments': arguments})}]\n"
        f"model_sees = {_toml([words[0]] if words else [])}   # part of what the tool answers\n"
    )


def _toml(value: object) -> str:
    """TOML has no null."""
    if isinstance(value, dict):
        keys = {key: key if re.fullmatch(r"[A-Za-z0-9_-]+", key) else _toml(key) for key in value}
        pairs = (f"{keys[key]} = {_toml(item)}" for key, item in value.items() if item is not None)
        return f"{{ {', '.join(pairs)} }}"
    if isinstance(value, list):
        return f"[{', '.join(_toml(item) for item in value if item is not None)}]"
    return json.dumps(value, ensure_ascii=False)
