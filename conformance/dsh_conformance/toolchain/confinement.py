"""Chooses the confinement for a launch, and installs bubblewrap if only that can serve."""

import threading
from contextlib import suppress
from functools import cache as remembered
from pathlib import Path

from dsh_conformance.errors import HarnessError, InstallError
from dsh_conformance.system.confinement import CAN_USE_BUBBLEWRAP, Confinement, Unconfined
from dsh_conformance.system.selftest import working_confinement
from dsh_conformance.toolchain import cache, node
from dsh_conformance.toolchain.settings import Settings

_choosing = threading.Lock()


def confinement_for(settings: Settings, *, foreign_code: bool) -> Confinement:
    """Foreign code is all but a published host and our own plugins; it runs only confined."""
    if settings.unconfined:
        return Unconfined()
    with _choosing:
        chosen = _best()
    if foreign_code and isinstance(chosen, Unconfined):
        raise HarnessError(
            "nothing on this machine can confine the code that this would run: Linux needs "
            "seccomp, and Landlock (from 5.19) or user namespaces. If you trust that code, "
            "or are in a container that you will throw away, pass --unconfined"
        )
    return chosen


@remembered
def _best() -> Confinement:
    chosen = working_confinement()
    if isinstance(chosen, Unconfined) and CAN_USE_BUBBLEWRAP:
        with suppress(InstallError):
            return working_confinement(_bubblewrap())
    return chosen


def _bubblewrap() -> str:
    final = cache.root() / "tools" / "bubblewrap"

    def build(draft: Path, workspace: Path) -> None:
        node.conda("install bubblewrap", workspace, "bubblewrap", draft, final)

    entry = cache.ensure("tools", final.name, title="bubblewrap", proof="bin/bwrap", build=build)
    return str(entry / "bin/bwrap")
