"""What a launch needs from this machine besides its cell."""

import sys
from contextlib import suppress
from pathlib import Path

import msgspec

from dsh_conformance.errors import InstallError
from dsh_conformance.hosts import cache, node, npm
from dsh_conformance.launch.settings import Settings
from dsh_conformance.system.confinement import Unconfined


def provision(settings: Settings, *, pnpm: bool) -> Settings:
    return msgspec.structs.replace(
        settings,
        compile_cache=str(cache.compiled()),
        tool_path=npm.tool_path() if pnpm else (),
        programs=tuple(map(str, cache.programs())),
    )


def with_confinement(settings: Settings) -> Settings:
    """For code that is not DSH's as published, or ours. Raises if nothing can confine that."""
    if not settings.unconfined and isinstance(settings.confinement, Unconfined):
        with suppress(InstallError):
            settings = msgspec.structs.replace(settings, bubblewrap=_bubblewrap())
    settings.require_confinement()
    return settings


def _bubblewrap() -> str | None:
    if sys.platform != "linux":
        return None
    final = cache.root() / "tools" / "bubblewrap"

    def build(draft: Path, workspace: Path) -> None:
        node.conda("install bubblewrap", workspace, "bubblewrap", draft, final)

    entry = cache.ensure("tools", final.name, title="bubblewrap", proof="bin/bwrap", build=build)
    return str(entry / "bin/bwrap")
