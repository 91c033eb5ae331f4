"""What a launch needs from this machine's cache besides its cell."""

import os
from contextlib import suppress
from pathlib import Path

import msgspec

from dsh_conformance.hosts import cache, npm
from dsh_conformance.launch.home import remove_tree
from dsh_conformance.launch.settings import Settings

MAX_COMPILED_FILES = 20_000
"""For each Node: about 120 MB, or a dozen hosts."""


def provision(settings: Settings, *, pnpm: bool) -> Settings:
    tools = npm.tool_path() if pnpm else ()
    return msgspec.structs.replace(settings, compile_cache=str(_compile_cache()), tool_path=tools)


def _compile_cache() -> Path:
    """Node checks each entry against its source, so a changed host is never run stale.

    It names them by path and removes none, and every throwaway home has new paths.
    """
    compiled = cache.scratch("compiled")
    for of_one_node in compiled.glob("*"):
        with suppress(OSError):  # another run is writing or removing it
            if sum(1 for _ in os.scandir(of_one_node)) > MAX_COMPILED_FILES:
                remove_tree(of_one_node)
    return compiled
