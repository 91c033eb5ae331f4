"""Finds a confinement that works on this machine, by trying each."""

from dsh_conformance.system.confinement import Confinement, Unconfined, candidates
from dsh_conformance.system.folders import Throwaway
from dsh_conformance.system.limits import Limits
from dsh_conformance.system.process import Process

_SECONDS = 60


def working_confinement(bubblewrap: str | None = None) -> Confinement:
    return next(filter(_works, candidates(bubblewrap)), Unconfined())


def _works(confinement: Confinement) -> bool:
    """Whether a shell under it can write where it may, and can neither write nor read elsewhere."""
    with Throwaway() as folder:
        (inside := folder / "inside").mkdir()
        (folder / "private").write_text("private\n")
        script = "echo > written; echo > ../escaped; read line < ../private; echo $line"
        try:
            shell = Process(["/bin/sh", "-c", script], {}, inside, confinement, Limits((inside,)))
        except OSError:
            return False
        shell.wait(_SECONDS)
        is_held = not (folder / "escaped").exists() and "private" not in shell.stdout
        return is_held and (inside / "written").exists()
