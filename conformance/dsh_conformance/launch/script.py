"""The model of a testbed, and what a scenario has it say."""

import secrets
from itertools import count

from dsh_conformance.errors import ScenarioError
from dsh_conformance.launch.recorder import Recorder
from dsh_conformance.model import ANSWER, Ask, Reply, ScriptedModel
from dsh_conformance.system.limits import Address
from dsh_conformance.toolchain.settings import live_environment

PROMPT = "Answer with the one word OK (private-prompt-{:04})."


class ModelScript:
    """Whatever is scripted is kept out of the trace. With ``live``, the user's endpoint answers."""

    def __init__(self, recorder: Recorder, *, live: bool) -> None:
        self._recorder = recorder
        self._numbers = count(1)
        self._markers: dict[str, str] = {}
        self.is_live = live
        self.model = ScriptedModel(on_request=self._note_request)
        self.variables, self.address = live_environment() if live else self._scripted_endpoint()
        recorder.redactor.hide(self.variables["DEEPSEEK_API_KEY"])

    def prompt(self, *replies: Reply | str) -> str:
        """A new prompt, which the model answers with these replies, one for each step."""
        text = PROMPT.format(next(self._numbers))
        self.on(text, *(replies or [ANSWER]))
        return text

    def on(self, cue: str, *replies: Reply | str) -> None:
        self.model.on(cue, *replies)
        self._recorder.redactor.hide(cue)
        for reply in map(Reply.of, replies):
            if self.is_live and not all(isinstance(part, str) for part in reply.parts):
                raise ScenarioError("a real model follows no script: it can only be asked for text")
            for text in reply.texts:
                self._recorder.redactor.hide(text)

    def marker(self, label: str) -> str:
        """A new text. Each request that carries it is recorded with ``label``."""
        text = f"private-marker-{next(self._numbers):04}"
        self._markers[text] = label
        self._recorder.redactor.hide(text)
        return text

    def _scripted_endpoint(self) -> tuple[dict[str, str], Address]:
        key = f"made-up-key-{secrets.token_hex(8)}"
        variables = {"DEEPSEEK_BASE_URL": self.model.url, "DEEPSEEK_API_KEY": key}
        return variables, Address("127.0.0.1", self.model.port)

    def _note_request(self, ask: Ask, wire: str, scripted: bool) -> None:
        text = ask.text
        markers = [label for marker, label in list(self._markers.items()) if marker in text]
        fields = {"wire": wire, "scripted": scripted, "markers": markers}
        self._recorder.note("model/request", **fields, byPlugin=ask.by_plugin or None)
