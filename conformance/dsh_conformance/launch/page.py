"""The host's web UI, driven as a user would. Its labels and classes change, so none is relied on."""

import re
import time
from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, TypeVar
from urllib.parse import urlsplit

from dsh_conformance.errors import DeadlineError, ScenarioError
from dsh_conformance.launch.browser import Browser
from dsh_conformance.launch.host import Host
from dsh_conformance.launch.page_watch import Client, PageWatch
from dsh_conformance.protocol import actions
from dsh_conformance.system.limits import Address

if TYPE_CHECKING:
    from playwright.sync_api import Locator

_T = TypeVar("_T")
_COMPOSER = "[data-composer-card] :is(textarea:enabled, [contenteditable=true])"
_DIALOG = "[role=dialog]"
_BOOT_STATE = """() => {
    const boot = document.querySelector('[data-dsh-boot]')
    if (!boot) return document.querySelector('[data-slot=root]') && 'started'
    return /did not activate|failed to (import|apply|load)/i.test(boot.textContent) && boot.innerText
}"""
_POLL_MS = 50
_NOTICE_SECONDS = 3
"""How long after the composer is ready the host's notice for a first run may still come."""


class Page:
    def __init__(self, host: Host, clients: Sequence[Client] = ()) -> None:
        self.host = host
        self._url = host.call(actions.WebPrepare(str(host.home.workspace)))
        address = urlsplit(self._url)
        host.redactor.hide(address.query.partition("=")[2])
        self._browser = Browser(host.bed.settings, Address("127.0.0.1", address.port))
        host.bed.cleanup.callback(self.close)
        self.tab = self._browser.tab
        """Playwright's own page."""
        with self._browser.deadline("take the probe"):
            self._watch = PageWatch(self.tab, self._url, host.recorder, clients)

    def close(self) -> None:
        self._browser.close()

    def open(self) -> bool:
        """Loads the app, or loads it again. Returns whether it starts."""
        is_first = self.tab.url == "about:blank"
        with self._browser.deadline("start the app"):
            self.tab.goto(self._url, wait_until="commit")
            state = str(self.tab.wait_for_function(_BOOT_STATE, polling=_POLL_MS).json_value())
        if (started := state == "started") and self._comes(self._has(_COMPOSER)) and is_first:
            self._close_the_notice()
        self.ask("report")
        self.settle()
        self.host.note("page/opened", started=started, error=None if started else state)
        return started

    def settle(self) -> None:
        """Waits until no call is open and the page has stopped changing."""
        self.ask("settle")

    def ask(self, question: str, argument: object = None) -> Any:
        """Calls a function of the page's probe."""
        from playwright.sync_api import Error

        call = f"(argument) => window.conformance.{question}(argument)"
        with self._browser.deadline("answer"):
            try:
                answer = self.tab.evaluate(call, argument)
            except Error:  # a plugin may load the page anew at any time
                self.tab.wait_for_function(_BOOT_STATE, polling=_POLL_MS)
                answer = self.tab.evaluate(call, argument)
            self._watch.flush()
        return answer

    def send(self, prompt: str, seconds: float | None = None) -> bool:
        """Types a prompt. Returns whether its turn ends in time."""
        began = self.host.recorder.offset()
        if not self._comes(self._has(_COMPOSER)):
            raise DeadlineError("there is no composer to type in")
        with self._browser.deadline("take a prompt"):
            self.tab.locator(_COMPOSER).first.focus()
            self.tab.keyboard.insert_text(prompt)
            self.settle()
            self.tab.keyboard.press("Enter")
        ends = self._comes(lambda: self.host.recorder.since(began).first("event:turn/end"), seconds)
        self.settle()
        return ends

    def shows(self, text: str) -> bool:
        """Whether the text is on the page, or comes there soon."""
        self.settle()
        return self._comes(lambda: self._with_text(text).count())

    def lacks(self, text: str) -> bool:
        self.settle()
        return self._comes(lambda: not self._with_text(text).count())

    def click(self, text: str) -> None:
        """On the button, tab or text of that name. `Settings` opens them on every host."""
        if text == "Settings" and self.open_settings():
            return
        exact = self.tab.get_by_text(text, exact=True).or_(self.tab.get_by_label(text, exact=True))
        visible = exact.locator("visible=true")
        if not self._comes(visible.count):
            raise ScenarioError(f"the page has nothing named {text!r} to click")
        with self._browser.deadline("take a click"):
            visible.last.click(force=True)
        self.settle()

    def cover_of_the_composer(self) -> dict[str, Any] | None:
        composer = self.tab.locator(_COMPOSER).first
        return self._ask_browser(
            lambda: (
                composer.evaluate("(each) => window.conformance.coverOf(each)")
                if composer.count()
                else None
            )
        )

    def views(self) -> Iterator[None]:
        """Goes to each view of the session in turn, and then back to the first."""
        tabs = self.tab.locator("[data-slot='conversation.session.header'] [role=tab]")
        for number in range(1, self._ask_browser(tabs.count)):
            self._press(tabs.nth(number))
            yield
        self._press(tabs.first)

    def settings(self) -> Iterator[None]:
        """Goes to each section of the settings in turn, and to each of its tabs."""
        if not self.open_settings():
            return
        sections, tabs = (
            self.tab.locator(f"{_DIALOG} {each}") for each in ("nav button", "[role=tab]")
        )
        for section in range(self._ask_browser(sections.count)):
            self._press(sections.nth(section))
            yield
            for number in range(1, self._ask_browser(tabs.count)):
                self._press(tabs.nth(number))
                yield
        self.escape()

    def panels(self) -> Iterator[None]:
        """Goes to each page that the sidebar has beside the sessions, such as that of the plugins."""
        buttons = self.tab.locator("[data-slot=sidebar] nav button")
        for number in range(self._ask_browser(buttons.count)):
            self._press(buttons.nth(number))
            yield

    def open_settings(self) -> bool:
        is_open = self._has(f"{_DIALOG} nav")
        if not self._ask_browser(is_open):
            self._press(self.tab.locator("[data-slot='sidebar.settings'] button").first)
        if not self._ask_browser(is_open):  # from 0.2.1 that button opens a menu
            self._press(self.tab.get_by_role("menuitem", name=re.compile("Settings")).first)
        return bool(self._ask_browser(is_open))

    def escape(self) -> None:
        self._ask_browser(lambda: self.tab.keyboard.press("Escape"))
        self.settle()

    def screenshot(self, clip: Any, style: str) -> bytes:
        return self._ask_browser(
            lambda: self.tab.screenshot(type="jpeg", quality=60, clip=clip, style=style)
        )

    def _close_the_notice(self) -> None:
        self.settle()
        if self._comes(self._has(f"{_DIALOG} button"), _NOTICE_SECONDS):
            self._press(self.tab.locator(f"{_DIALOG} button").last)

    def _press(self, target: "Locator") -> None:
        """Also if a layer lies over it, and not at all if it is gone."""
        self._ask_browser(
            lambda: target.evaluate_all("(all) => all.forEach((each) => each.click())")
        )
        self.settle()

    def _with_text(self, text: str) -> "Locator":
        return self.tab.get_by_text(re.compile(re.escape(text))).locator("visible=true")

    def _has(self, selector: str) -> Callable[[], int]:
        return self.tab.locator(selector).count

    def _ask_browser(self, question: Callable[[], _T]) -> _T:
        with self._browser.deadline("answer"):
            return question()

    def _comes(self, condition: Callable[[], object], seconds: float | None = None) -> bool:
        deadline = time.monotonic() + (seconds or self.host.bed.settings.timeout)
        while not self._ask_browser(condition):
            if time.monotonic() > deadline:
                return False
            self._ask_browser(lambda: self.tab.wait_for_timeout(_POLL_MS))
        return True
