"""What a launch needs from this machine's cache besides its cell."""

import msgspec

from dsh_conformance.hosts import cache, npm
from dsh_conformance.launch.settings import Settings


def provision(settings: Settings, *, pnpm: bool) -> Settings:
    tools = npm.tool_path() if pnpm else ()
    return msgspec.structs.replace(settings, compile_cache=str(cache.compiled()), tool_path=tools)
