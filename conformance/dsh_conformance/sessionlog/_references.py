"""Format 4's rules for events that refer to earlier ones."""

from array import array
from bisect import bisect_left
from collections import Counter
from typing import Any

from dsh_conformance.sessionlog._lifecycle import Lifecycle
from dsh_conformance.sessionlog._model import Event
from dsh_conformance.sessionlog._shapes import EventCheck
from dsh_conformance.sessionlog._values import ABSENT, fields, is_count, is_text, items, need, same


def _usable_tools(tools: object) -> frozenset[str]:
    """Those that are defined once, and in full."""
    named = [tool for tool in map(fields, items(tools)) if is_text(tool.get("name"))]
    times = Counter(tool["name"] for tool in named)
    return frozenset(
        tool["name"]
        for tool in named
        if times[tool["name"]] == 1
        and type(tool.get("description")) is str
        and type(tool.get("parameters")) is dict
    )


class References:
    def __init__(self, lifecycle: Lifecycle) -> None:
        self._lifecycle = lifecycle
        self._prompts = array("q")
        self._provider: object = ABSENT
        self._tools_at: dict[int, frozenset[str]] = {}
        self._tool_sets: dict[frozenset[str], frozenset[str]] = {}
        self._commands: set[str] = set()
        self._command_seqs: set[int] = set()
        self._chains: dict[str, tuple[str, int]] = {}
        self._retry_ids: set[str] = set()
        self._scheduled: dict[tuple[str, int], tuple[int, int]] = {}
        self._roots: dict[str, str] = {}
        self._dispatched: dict[str, list[Any]] = {}

    def checks(self) -> dict[str, EventCheck]:
        return {
            "user/message": self._user_message,
            "session/title": self._title,
            "session/title-llm-request": self._title_request,
            "request/header": self._request_header,
            "developer/message": self._tool_additions,
            "command/run": self._command_run,
            "command/done": self._command_done,
            "llm/retry": self._retry,
            "llm/retry-started": self._retry_started,
            "tool/ptc-dispatch-start": self._dispatch,
            "tool/ptc-dispatch": self._dispatch,
        }

    def _user_message(self, event: Event) -> None:
        if event["data"]["source"]["kind"] == "user":
            self._prompts.append(event["seq"])

    def _is_prompt(self, seq: object) -> bool:
        if not is_count(seq):
            return False
        index = bisect_left(self._prompts, seq)
        return index < len(self._prompts) and self._prompts[index] == seq

    def _cited_prompts(self, event: Event) -> list[int]:
        cited = fields(event["data"]).get("messageSeqs")
        is_valid = type(cited) is list and all(map(self._is_prompt, cited))
        is_valid = is_valid and len(set(items(cited))) == len(items(cited))
        need(is_valid, "title", "messageSeqs are not distinct earlier messages of the user")
        return items(cited)

    def _title(self, event: Event) -> None:
        cited, source = self._cited_prompts(event), event["data"].get("source")
        is_valid = type(source) is dict and (source.get("kind") == "user") != bool(cited)
        need(is_valid, "title", "a title cites messages unless its source is the user")

    def _title_request(self, event: Event) -> None:
        messages = fields(event["data"]).get("messages", [])
        message = messages[0] if len(messages) == 1 else {}
        need(
            self._cited_prompts(event)
            and message.get("role") == "user"
            and message["source"]["kind"] == "dsh-session-title-llm"
            and [fields(block).get("type") for block in items(message.get("content"))] == ["text"],
            "title",
            "the request is not one text from the host's title plugin",
        )

    def _request_header(self, event: Event) -> None:
        header = event["data"]["header"]
        self._provider = header["config"]["provider"]
        tools = _usable_tools(header.get("tools"))
        self._tools_at[event["seq"]] = self._tool_sets.setdefault(tools, tools)

    def _tool_additions(self, event: Event) -> None:
        data = event["data"]
        for block in map(fields, data["message"]["content"]):
            if block.get("type") == "tool-addition":
                is_defined = block["toolName"] in self._tools_at.get(data["headerSeq"], ())
                need(is_defined, "tool-change", "the request at headerSeq does not define the tool")

    def _command_run(self, event: Event) -> None:
        command = fields(event["data"]).get("commandId", "")
        is_new = is_text(command) and command not in self._commands
        need(is_new, "command", "the command has no id of its own")
        self._commands.add(command)
        self._command_seqs.add(event["seq"])

    def _command_done(self, event: Event) -> None:
        data = fields(event["data"])
        command, source = data.get("commandId"), data.get("sourceEventSeq", ABSENT)
        need(is_text(command) and command in self._commands, "command", "the command never ran")
        if source is not ABSENT:
            is_valid = is_count(source) and source < event["seq"] and data.get("kind") == "success"
            is_valid = is_valid and source not in self._command_seqs
            need(is_valid, "command", "sourceEventSeq is not valid")
        self._command_seqs.add(event["seq"])

    def _retry(self, event: Event) -> None:
        data, turn, step = fields(event["data"]), self._lifecycle.turn, self._lifecycle.last_step
        is_here = turn and same(data.get("turn"), turn) and same(data.get("step"), step)
        need(is_here, "retry", "the retry is not of the current step")
        is_routed = data.get("provider", ABSENT) == self._provider
        need(is_routed, "retry", "the retry names another provider than the request")
        chain = repr((turn, step, self._provider, data.get("policyKey", ABSENT)))
        retry_id = data.get("retryId", "")
        chain_id, attempts = self._chains.get(chain, (retry_id, 0))
        is_own = is_text(retry_id) and (attempts or retry_id not in self._retry_ids)
        is_next = retry_id == chain_id and same(data.get("retry"), attempts + 1)
        need(is_own and is_next, "retry", "the retry is not the next of its chain")
        self._chains[chain] = retry_id, attempts + 1
        self._retry_ids.add(retry_id)
        self._scheduled[retry_id, attempts + 1] = data["turn"], step

    def _retry_started(self, event: Event) -> None:
        data = fields(event["data"])
        retry_id, attempt = data.get("retryId"), data.get("retry")
        due = None
        if is_text(retry_id) and is_count(attempt):
            due = self._scheduled.pop((retry_id, attempt), None)
        is_due = due and all(map(same, due, (data.get("turn"), data.get("step"))))
        need(is_due, "retry", "the retry was not scheduled for this step, or starts twice")

    def _dispatch(self, event: Event) -> None:
        rule, data = "dispatch", event["data"]
        ids = [data.get(name) for name in ("subCallId", "rootCallId", "parentCallId")]
        need(all(map(is_text, ids)), rule, "the dispatch lacks a call id")
        call, root, parent = ids
        is_rooted = parent == root or self._roots.get(parent) == root
        need(is_rooted, rule, "the parent call belongs to another root")
        made = [root, parent, data.get("name", ABSENT), data.get("arguments", ABSENT)]
        if event["type"] == "tool/ptc-dispatch":
            is_started = self._dispatched.pop(call, None) == made
            need(is_started, rule, "the dispatch does not match an open start")
        else:
            need(call not in self._roots, rule, "the dispatch starts twice")
            self._roots[call], self._dispatched[call] = root, made
