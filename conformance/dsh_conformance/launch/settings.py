"""What the user can choose about a launch."""

import os

import msgspec

from dsh_conformance.errors import HarnessError, UsageError
from dsh_conformance.system.confinement import Confinement, Unconfined
from dsh_conformance.system.limits import Address
from dsh_conformance.system.selftest import working_confinement

PUBLIC_ENDPOINT = "https://api.deepseek.com"


class Settings(msgspec.Struct, frozen=True):
    timeout: float = 30
    """The deadline of each wait, in seconds."""
    keep: bool = False
    live: bool = False
    allow: tuple[Address, ...] = ()
    subject: str | None = None
    """The directory of the memory plugin to judge, if not the reference one."""
    observer: str | None = None
    """The directory of a changed copy of the reference observer."""
    compile_cache: str | None = None
    tool_path: tuple[str, ...] = ()
    """Directories with pnpm and a Node for it, after the cell's Node on the host's PATH."""
    programs: tuple[str, ...] = ()
    """The directories of the installed hosts and tools, which every launch may read."""
    unconfined: bool = False
    bubblewrap: str | None = None
    """A bwrap from the cache, for a machine on which nothing else confines."""

    @property
    def confinement(self) -> Confinement:
        return Unconfined() if self.unconfined else working_confinement(self.bubblewrap)

    def require_confinement(self) -> None:
        if isinstance(self.confinement, Unconfined) and not self.unconfined:
            raise HarnessError(
                "nothing on this machine can confine the code that this would run: Linux needs "
                "seccomp, and Landlock (from 5.19) or user namespaces. If you trust that code, "
                "or are in a container that you will throw away, pass --unconfined"
            )


def live_environment() -> tuple[dict[str, str], Address]:
    """The user's own key and endpoint. Read where they are used, so they never enter a plan."""
    if not os.environ.get("DEEPSEEK_API_KEY", "").strip():
        raise UsageError("--live needs DEEPSEEK_API_KEY in the environment")
    names = ("DEEPSEEK_API_KEY", "DEEPSEEK_BASE_URL", "NODE_EXTRA_CA_CERTS")
    environment = {name: os.environ[name] for name in names if os.environ.get(name)}
    return environment, Address.parse(environment.get("DEEPSEEK_BASE_URL", PUBLIC_ENDPOINT))
