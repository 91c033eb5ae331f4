"""Puts the probe in a page, and writes what it sees to the trace."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any
from urllib.parse import urlsplit

import msgspec

from dsh_conformance.bundled import bundled
from dsh_conformance.launch.recorder import Recorder
from dsh_conformance.protocol.records import fields_of
from dsh_conformance.toolchain.sources import entry_points, manifest_of

if TYPE_CHECKING:
    from playwright.sync_api import Page, Request

_SCRIPTS = ("activity", "modules", "slots", "looking")
_FRAME = re.compile(r"(https?://[^\s()]+?):(\d+):\d+")
_ENOUGH_TO_FIND = 2000


@dataclass(frozen=True)
class Client:
    """The browser half of one installed package."""

    package: str
    file: str
    source: str

    @property
    def opening(self) -> str:
        """Enough to find it by. The host rewrites the line that names a source map."""
        return self.source.partition("//# sourceMappingURL")[0].rstrip()[:_ENOUGH_TO_FIND]


def clients_in(modules: Path, packages: Sequence[str]) -> list[Client]:
    found = []
    for package in packages:
        file = dict(entry_points(manifest_of(modules / package))).get("./client", "")
        path = (modules / package / file).resolve()
        if path.is_file() and path.is_relative_to(modules.resolve()):
            source = path.read_bytes().decode("utf-8-sig", errors="replace")
            found.append(Client(package, file.removeprefix("./"), source))
    return found


class PageWatch:
    def __init__(
        self, tab: "Page", url: str, recorder: Recorder, clients: Sequence[Client]
    ) -> None:
        self._tab, self._recorder, self._clients = tab, recorder, clients
        self._host = urlsplit(url).netloc
        self._heard: list[str] = []
        self._spans: dict[str, list[tuple[str, range]]] = {}
        tab.expose_function("conformanceRecord", lambda text: self._heard.append(str(text)))
        tab.on("requestfailed", self._note_refusal)
        shared = {
            "packages": [c.package for c in clients],
            "source": "".join(c.source for c in clients),
        }
        scripts = [bundled(f"probes/page/{name}.js").read_text("utf-8") for name in _SCRIPTS]
        whole = "\n".join([f"window.conformance = {json.dumps(shared)}", *scripts])
        tab.add_init_script(f"if (window === top) {{\n{whole}\n}}")

    def flush(self) -> None:
        """Not as each record comes: finding its place asks the browser, which is busy telling of it."""
        while self._heard:
            fields: dict[str, Any] = msgspec.json.decode(self._heard.pop(0), type=dict[str, Any])
            kind, stack = fields.pop("kind"), fields.pop("stack", None)
            fields["at"] = self._place_in(str(stack))
            declared = fields_of(kind) if kind.startswith("page/") else None
            is_the_hosts_call = kind == "page/call" and not fields["at"] and fields["status"] < 400
            if declared and declared >= fields.keys() and not is_the_hosts_call:
                self._recorder.note(kind, **fields)

    def _note_refusal(self, request: "Request") -> None:
        address = urlsplit(request.url)
        if address.scheme.startswith("http") and address.netloc != self._host:
            shown = address.netloc.rpartition("@")[2]
            self._recorder.note("guard/refused", via="a connection", address=shown)

    def _place_in(self, stack: str) -> str | None:
        """The plugin's innermost file and line. The host joins many plugins into one script."""
        for url, line in _FRAME.findall(stack):
            for file, lines in self._spans_in(url):
                if int(line) in lines:
                    return f"{file}:{lines.index(int(line)) + 1}"
        return None

    def _spans_in(self, url: str) -> list[tuple[str, range]]:
        if url not in self._spans:
            held = [client for client in self._clients if client.package in url]
            question = [url, [client.opening for client in held]]
            firsts = (
                self._tab.evaluate("(q) => conformance.firstLines(...q)", question) if held else []
            )
            self._spans[url] = [
                (client.file, range(first, first + client.source.rstrip().count("\n") + 1))
                for client, first in zip(held, firsts, strict=True)
                if first
            ]
        return self._spans[url]
