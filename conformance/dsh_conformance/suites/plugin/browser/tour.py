"""The tour of the page: a prompt, the plugin's tools, its views, a reload, and last its buttons."""

import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from dsh_conformance.errors import DeadlineError, ScenarioError
from dsh_conformance.launch.harness import Harness
from dsh_conformance.launch.page import Page
from dsh_conformance.model import ANSWER, Reply, ToolCall
from dsh_conformance.protocol import actions
from dsh_conformance.protocol.trace import Trace
from dsh_conformance.suites.plugin import code, tour
from dsh_conformance.suites.plugin.arguments import TEXT, argument_sets
from dsh_conformance.suites.plugin.browser.screenshots import Screenshots
from dsh_conformance.suites.plugin.config import Config
from dsh_conformance.suites.plugin.evidence import inactive
from dsh_conformance.suites.plugin.names import PageStep
from dsh_conformance.suites.plugin.steps import prompt_of, replying
from dsh_conformance.suites.plugin.trials import CALL_SECONDS

MAX_BUTTONS = 20
MAX_TOOLS = 20
SPLASH_SECONDS = 6
"""A layer that goes by itself within this time is a greeting, not a fault."""
_PROMPT, _TOOLS_PROMPT = prompt_of("page", "Say hello"), prompt_of("page", "Use your tools")
_Walk = Callable[[], Iterator[object]]


def record(harness: Harness, name: str, config: Config, *, goes_everywhere: bool = False) -> Trace:
    """A control goes everywhere, since it does not know where the plugin's entries will lead."""
    taken = _PageTour(harness, config, goes_everywhere)
    trace = tour.record(harness, name, taken.play)
    return (
        taken.pictures.added_to(trace, taken.page) if taken.page and not goes_everywhere else trace
    )


class _PageTour:
    def __init__(self, harness: Harness, config: Config, goes_everywhere: bool) -> None:
        self._harness, self._skipped, self._goes_everywhere = harness, config.skip, goes_everywhere
        has_secrets = bool(config.config or config.env or any(row.config for row in config.rows))
        self.pictures = Screenshots([_PROMPT, _TOOLS_PROMPT, ANSWER], has_secrets=has_secrets)
        self.page: Page | None = None

    def play(self) -> None:
        harness = self._harness
        self._begin(PageStep.START)
        harness.host.call(actions.UserAgrees(TEXT))
        rows = harness.trace().first("watch/rows")
        if not (rows and harness.subject and inactive(harness.subject.rows, rows)):
            self.page = harness.new_page()
            self._in_the_page(self.page)
            code.note_whose_paths(harness)
        harness.kill()

    def _in_the_page(self, page: Page) -> None:
        if not page.open():
            return self.pictures.of_the_page(page, "when it fails to start")
        self._look_at_the_composer(page)
        self.pictures.of_new_entries(page)
        self._take_turns(page)
        self.pictures.of_the_page(page, "after a turn")
        walks = self._walks(page)
        with_buttons = [step for step, walk in walks.items() if self._visit(page, step, walk)]
        self._begin(PageStep.RELOAD)
        if not page.open():
            return self.pictures.of_the_page(page, "when it fails to start")
        self._begin(PageStep.BUTTONS)
        try:
            self._press_buttons(page, [walks[step] for step in with_buttons])
        except DeadlineError:
            raise
        except ScenarioError:
            return None  # a button may well restart the host, or lead away from the page

    def _begin(self, step: PageStep) -> None:
        self._harness.note("tour/begin", step=step)

    def _seen(self) -> Trace:
        return self._harness.trace()

    def _look_at_the_composer(self, page: Page) -> None:
        deadline = time.monotonic() + SPLASH_SECONDS
        while (cover := page.cover_of_the_composer()) and time.monotonic() < deadline:
            page.escape()
        self._harness.note("page/composer", covered=bool(cover), **(cover or {}))
        if cover:
            self.pictures.of_the_page(page, "with the composer covered")

    def _take_turns(self, page: Page) -> None:
        harness = self._harness
        self._begin(PageStep.TURN)
        harness.redactor.hide(_PROMPT)
        ended = page.send(_PROMPT)
        harness.note("page/turn", ended=ended, shown=ended and page.shows(ANSWER))
        if not ended:
            return
        self._look_at_the_composer(page)
        if calls := self._tool_calls():
            harness.note("tour/begin", step=PageStep.TOOLS, usesTools=True)
            harness.redactor.hide(_TOOLS_PROMPT)
            with replying(harness, _TOOLS_PROMPT, [Reply(*calls)]):
                page.send(_TOOLS_PROMPT, 3 * CALL_SECONDS)
            if page.ask("unfold"):
                page.settle()

    def _tool_calls(self) -> list[ToolCall]:
        """Of the plugin's own tools, and of those of the host's for which it has a view."""
        seen, model = self._seen(), self._harness.model
        schemas = {name: schema for ask in model.asks for name, schema in ask.tools.items()}
        viewed = [entry["entry"] for entry in seen.all("page/entry") if "tool" in entry["slot"]]
        names = dict.fromkeys([*viewed, *(tool["tool"] for tool in seen.all("watch/tool"))])
        return [
            ToolCall(name, argument_sets(schemas[name], model.url)[0])
            for name in names
            if isinstance(schemas.get(name), dict) and name not in self._skipped
        ][:MAX_TOOLS]

    def _walks(self, page: Page) -> dict[PageStep, _Walk]:
        """The plugin's entries choose where to go."""
        slots = [entry["slot"] for entry in self._seen().all("page/entry")]

        def is_called_for(*starts: str) -> bool:
            return self._goes_everywhere or any(slot.startswith(starts) for slot in slots)

        walks: dict[PageStep, _Walk] = {PageStep.SESSION: partial(iter, [None])}
        if is_called_for("conversation.view", "conversation.trajectory"):
            walks[PageStep.VIEWS] = page.views
        if is_called_for("settings."):
            walks[PageStep.SETTINGS] = page.settings
        if is_called_for("plugins.", "main", "sidebar.panel"):
            walks[PageStep.PANELS] = page.panels
        return walks

    def _visit(self, page: Page, step: PageStep, walk: _Walk) -> bool:
        """Returns whether a button of the plugin's was met."""
        self._begin(step)
        has_buttons = False
        for _ in walk():
            self.pictures.of_new_entries(page)
            for drawn in page.ask("drawnEntries"):
                self._harness.note("page/entry-drawn", **drawn)
            has_buttons |= page.ask("hasOwnButtons")
            if self._seen().first("page/entry-crashed", own=True):
                self.pictures.of_the_page(page, "when an entry has crashed")
        return has_buttons

    def _press_buttons(self, page: Page, walks: Sequence[_Walk]) -> None:
        for walk in walks:
            left = MAX_BUTTONS
            for _ in walk():
                while left and page.ask("pressNext"):
                    left -= 1
                    page.settle()
                    self.pictures.of_new_entries(page)
