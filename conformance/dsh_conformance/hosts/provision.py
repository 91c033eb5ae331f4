"""What a launch needs from this machine's cache besides its cell."""

import msgspec

from dsh_conformance.hosts import cache, npm
from dsh_conformance.launch.settings import Settings


def provision(settings: Settings, *, pnpm: bool) -> Settings:
    # Node checks each cached entry against its source, so a changed host is never run stale.
    compiled = str(cache.scratch("compiled"))
    tools = npm.tool_path() if pnpm else ()
    return msgspec.structs.replace(settings, compile_cache=compiled, tool_path=tools)
