"""A plugin in a git repository. npm would install its devDependencies only to pack it."""

import os
import re
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from dsh_conformance.errors import InstallError, UsageError
from dsh_conformance.toolchain.tools import run_tool

_HOSTED = {"github": "github.com", "gitlab": "gitlab.com", "bitbucket": "bitbucket.org"}
_SHORTHAND = re.compile(rf"(?:({'|'.join(_HOSTED)}):)?(\w[\w.-]*/[\w.-]+)")
_HOSTED_PAGE = rf"https://({'|'.join(map(re.escape, _HOSTED.values()))})/[^/]+/[^/]+/?"
_URL = re.compile(rf"git\+\w+://.+|git://.+|git@.+|(https?|ssh)://.+\.git/?|{_HOSTED_PAGE}")


@dataclass(frozen=True)
class Repository:
    url: str
    revision: str = ""
    folder: str = ""

    def check_out(self, clone: Path) -> Path:
        """The plugin's directory in a new clone."""
        _git("clone the plugin", clone.parent, "clone", "--quiet", "--", self.url, clone)
        if self.revision:
            try:
                _git(
                    f"check out {self.revision}", clone, "checkout", "--quiet", self.revision, "--"
                )
            except InstallError as error:
                raise UsageError(str(error)) from error
        directory = (clone / self.folder.lstrip("/")).resolve()
        if not directory.is_relative_to(clone.resolve()):
            raise UsageError(f"path:{self.folder} is outside the repository")
        return directory


def parse(spec: str) -> Repository | None:
    """As npm and pnpm spell one. None for any other spec, and for `#semver:`, which npm resolves."""
    address, _, fragment = spec.partition("#")
    if short := _SHORTHAND.fullmatch(address):
        url = f"https://{_HOSTED[short[1] or 'github']}/{short[2]}"
    elif _URL.fullmatch(address):
        # npm lets a colon stand before the path, as scp does.
        url = re.sub(r"^ssh://([^/:]+:(?!\d+/))", r"\1", address.removeprefix("git+"))
    else:
        return None
    parts = re.split("&|::", fragment)
    folder = next((part.removeprefix("path:") for part in parts if part.startswith("path:")), "")
    revision = next((part for part in parts if not part.startswith("path:")), "")
    if revision.startswith("-"):
        raise UsageError(f"{revision!r} is not a branch, a tag or a commit")
    return None if revision.startswith("semver:") else Repository(url, revision, folder)


def borrow(repository: Path, clone: Path) -> list[Path]:
    """Makes a repository with the same commits and no files, and none of the other's settings.

    Returns the directories that it reads its objects from.
    """
    clone.parent.mkdir(parents=True, exist_ok=True)
    options = ("--quiet", "--shared", "--no-checkout", "--template=")
    _git("copy the repository", clone.parent, "clone", *options, "--", repository, clone)
    with suppress(InstallError):  # it has no commit yet
        _git("read the last commit", clone, "read-tree", "HEAD")
    alternates = clone / ".git/objects/info/alternates"
    return (
        list(map(Path, os.fsdecode(alternates.read_bytes()).splitlines()))
        if alternates.exists()
        else []
    )


def _git(purpose: str, cwd: Path, *arguments: str | Path) -> None:
    # Inside a git hook these name the user's own repository, which a checkout would then change.
    located = (
        "GIT_DIR",
        "GIT_WORK_TREE",
        "GIT_INDEX_FILE",
        "GIT_COMMON_DIR",
        "GIT_OBJECT_DIRECTORY",
    )
    environment = {**dict.fromkeys(located), "GIT_TERMINAL_PROMPT": "0"}
    run_tool(purpose, "git", *arguments, cwd=cwd, environment=environment)
