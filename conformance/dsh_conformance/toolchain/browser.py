"""Finds a browser, and the library that drives it. Neither is fetched before a page is needed."""

import os
import shutil
import sys
from importlib.util import find_spec
from pathlib import Path

from dsh_conformance.errors import InstallError
from dsh_conformance.toolchain import cache
from dsh_conformance.toolchain.tools import pip, run_tool
from dsh_conformance.versions import known

VARIABLE = "DSH_CONFORMANCE_BROWSER"
_PROGRAMS = (
    *("google-chrome", "google-chrome-stable", "chromium", "chromium-browser"),
    *("microsoft-edge", "microsoft-edge-stable"),
    *(
        f"/Applications/{n}.app/Contents/MacOS/{n}"
        for n in ("Google Chrome", "Chromium", "Microsoft Edge")
    ),
)
_LINK = "browser"


def cache_names() -> list[str]:
    """Of the library, which has compiled parts, and of the browser."""
    version = known().playwright
    return [f"playwright-{version}-{sys.implementation.cache_tag}", f"chromium-{version}"]


def install() -> Path:
    """Makes `playwright` importable, and returns the browser's program."""
    if find_spec("playwright") is None:
        sys.path.append(str(_library()))
    if chosen := os.environ.get(VARIABLE):
        if program := shutil.which(chosen):
            return Path(program)
        raise InstallError(f"{VARIABLE} names {chosen}, which is no program")
    found = (Path(program) for program in map(shutil.which, _PROGRAMS) if program)
    return next((program for program in found if not _is_a_snap(program)), None) or _fetched()


def _is_a_snap(program: Path) -> bool:
    """A snap sets up a confinement of its own, which it cannot do inside ours."""
    with program.open("rb") as file:
        return program.resolve().name == "snap" or b"/snap/bin/" in file.read(4096)


def _library() -> Path:
    def build(draft: Path, workspace: Path) -> None:
        options = ("--only-binary=:all:", "--target", str(draft))
        pip(
            "install Playwright",
            workspace,
            "install",
            *options,
            f"playwright=={known().playwright}",
        )

    proof = "playwright/__init__.py"
    return cache.ensure("tools", cache_names()[0], title="Playwright", proof=proof, build=build)


def _fetched() -> Path:
    def build(draft: Path, workspace: Path) -> None:
        import playwright

        environment = {
            "PYTHONPATH": str(Path(playwright.__file__).parents[1]),
            "PLAYWRIGHT_BROWSERS_PATH": str(draft),
        }
        command = (sys.executable, "-P", "-m", "playwright", "install", "--only-shell", "chromium")
        run_tool("download Chromium", *command, cwd=workspace, environment=environment)
        for program in draft.glob("chromium*/*/*headless?shell"):
            (draft / _LINK).symlink_to(program.relative_to(draft))

    try:
        entry = cache.ensure("tools", cache_names()[1], title="Chromium", proof=_LINK, build=build)
    except InstallError as error:
        command = (
            "brew install --cask google-chrome"
            if shutil.which("brew")
            else "apt-get install chromium"
        )
        raise InstallError(f"there is no browser; get one with `{command}` ({error})") from error
    return (entry / _LINK).resolve()
