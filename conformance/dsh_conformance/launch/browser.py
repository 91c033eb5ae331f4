"""A confined browser with a throwaway profile, which reaches only the host."""

import os
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from dsh_conformance.errors import DeadlineError, HarnessError, ScenarioError
from dsh_conformance.launch.control import LIVENESS_POLL_SECONDS
from dsh_conformance.system.diagnosis import ending
from dsh_conformance.system.folders import Throwaway
from dsh_conformance.system.limits import Address, Limits, program_places
from dsh_conformance.system.process import Process
from dsh_conformance.toolchain import browser
from dsh_conformance.toolchain.confinement import confinement_for
from dsh_conformance.toolchain.settings import Settings

if TYPE_CHECKING:
    from playwright.sync_api import Page

WIDTH, HEIGHT = 1280, 800
PATIENCE = 4
"""Times the usual deadline: on a very busy machine the app has taken 44 s to draw."""
_FLAGS = (
    *("--headless", "--remote-debugging-port=0", "--no-first-run", "--mute-audio"),
    # Its own sandbox needs rights that the confinement withholds.
    *("--no-sandbox", "--no-zygote", "--disable-dev-shm-usage", "--disable-gpu"),
    *("--disable-background-networking", "--disable-component-update", "--disable-sync"),
    *("--disable-extensions", "--disable-default-apps", "--disable-breakpad", "--no-proxy-server"),
    *("--password-store=basic", "--use-mock-keychain", "--no-startup-window"),
    # Its own pages, such as that of the address bar, would cost a process each.
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,SpareRendererForSitePerProcess,Translate",
)


class Browser:
    """Only the thread that has started it may use it, or close it."""

    def __init__(self, settings: Settings, host: Address) -> None:
        program = browser.install()
        from playwright.sync_api import sync_playwright

        self._seconds = PATIENCE * settings.timeout
        with ExitStack() as opened:
            folder = opened.enter_context(Throwaway())
            self._process = opened.enter_context(_spawn(program, folder, settings, host))
            driver = opened.enter_context(sync_playwright())
            with self.deadline("start"):
                connected = driver.chromium.connect_over_cdp(self._endpoint(folder), timeout=0)
                opened.callback(self._process.end)  # first, so that no page can hold up the rest
                context = connected.new_context(
                    locale="en-US",
                    timezone_id="UTC",
                    viewport={"width": WIDTH, "height": HEIGHT},
                    permissions=["clipboard-read", "clipboard-write"],
                    reduced_motion="reduce",
                    accept_downloads=False,
                )
                context.set_default_timeout(0)
                self.tab: Page = context.new_page()
            self._opened = opened.pop_all()

    @contextmanager
    def deadline(self, purpose: str) -> Iterator[None]:
        """A page that is stuck in a loop answers nothing, so at the deadline the browser is ended."""
        from playwright.sync_api import Error

        timer = threading.Timer(self._seconds, self._process.kill)
        timer.daemon = True
        timer.start()
        try:
            yield
        except Error as error:
            if self._process.killed:
                raise DeadlineError(f"the page did not {purpose} in {self._seconds:g} s") from None
            said = error.message.partition("\n")[0]
            raise ScenarioError(f"the page could not {purpose}: {said}") from None
        finally:
            timer.cancel()

    def close(self) -> None:
        self._opened.close()

    def _endpoint(self, folder: Path) -> str:
        while self._process.alive:
            with suppress(OSError, ValueError):
                port, path = (folder / "profile/DevToolsActivePort").read_text().split()
                return f"ws://127.0.0.1:{port}{path}"
            time.sleep(LIVENESS_POLL_SECONDS)
        raise HarnessError(f"the browser did not start; it {ending(self._process)}")


def _spawn(program: Path, folder: Path, settings: Settings, host: Address) -> Process:
    reachable = (host, *settings.allow)
    exceptions = "".join(f", EXCLUDE {each.host}" for each in reachable)
    argv = [str(program), *_FLAGS, f"--user-data-dir={folder}/profile"]
    argv.append(f"--host-resolver-rules=MAP * ~NOTFOUND{exceptions}")
    # It makes a socket there, whose path must be short.
    environment = {"HOME": str(folder), "TMPDIR": ".", "PATH": os.defpath, "LANG": "C.UTF-8"}
    limits = Limits(write=(folder,), read=program_places(program), connect=reachable)
    return Process(argv, environment, folder, confinement_for(settings, foreign_code=True), limits)
