"""A user's DSH home, made by the real host."""

import hashlib
import json
import shutil
import uuid

import zstandard

from dsh_conformance import sessionlog
from dsh_conformance.launch.harness import Harness
from dsh_conformance.launch.testbed import open_testbed
from dsh_conformance.toolchain.settings import Settings
from support.command import SEED_ERA
from support.hosts import real_cell

PROMPT = "What is the zanzibar-canary of my diary?"


def make_home(destination, plugins=(), *, profile="headless"):
    """It has one session from before the plugins came. They are installed, and not booted."""
    with open_testbed(real_cell(SEED_ERA), Settings(), "a user's home") as bed:
        harness = Harness(bed, profile)
        harness.change_setup(builds_browser_code=profile == "headless")
        assert harness.turn(PROMPT).reason == "completed"
        harness.session.flush()
        for plugin in plugins:
            harness.install(plugin)
        harness.stop()
        shutil.copytree(bed.home.dsh, destination, symlinks=True)
    return destination


def add_session(home, edit=lambda rows: None):
    """A copy of the first one under another id, with its rows as ``edit`` leaves them."""
    first = min(sessionlog.find_logs(home), key=lambda path: path.stat().st_mtime)
    with zstandard.open(first, "rt") as file:
        header, *rows = map(json.loads, file)
    header["id"] = f"session-{uuid.uuid4()}"
    edit(rows)
    path = home / "sessions" / sessionlog.log_path(header)
    path.parent.mkdir()
    frames = ("".join(json.dumps(row) + "\n" for row in part) for part in ([header], rows))
    path.write_bytes(b"".join(zstandard.compress(frame.encode()) for frame in frames))
    return path


def digest_of(home):
    digest = hashlib.sha256()
    for path in sorted(home.rglob("*")):
        content = path.read_bytes() if path.is_file() and not path.is_symlink() else b""
        digest.update(f"{path} {path.lstat().st_mtime_ns}".encode() + content)
    return digest.hexdigest()
