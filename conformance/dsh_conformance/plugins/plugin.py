"""A plugin, as far as this tool needs to know it."""

from typing import Any

import msgspec


class Plugin(msgspec.Struct, frozen=True, kw_only=True):
    """It has a ``tarball`` to install, or is one of ours and loads from its ``bundled`` folder."""

    name: str
    version: str
    tarball: str | None = None
    bundled: str | None = None
    """Its path in the repository, such as ``fixtures/sensor-test``."""
    folder: str | None = None
    """What the paths of its files contain, if it is loaded by a path and not as a package."""
    rows: list[str]
    """The ids of the rows that its bundle patch inserts; a row need not have one."""
    modules: list[str]
    """What those rows load."""
    repeated: list[str] = []
    """The ids of those of its rows that load a package of the host's scope, and none of its own."""
    changes: list[str] = []
    """The ids of other rows that its bundle patch changes, short of only disabling them."""
    disables: list[str] = []
    by_hand: list[dict[str, Any]] = []
    """Rows that its users have to insert themselves."""
    patch_problem: str | None
    unbuilt: str | None = None
    """Why its build could not run, if it was packed without."""
    clone_is_unbuilt: bool = False
    """Whether it came from a git URL that gives its users no built files."""
    has_bom: bool
    has_web_client: bool
    uses_client_modules: bool = False
    """Whether its server half names the service that builds the code of the page."""
    readme_profiles: list[str] = []
    """The profiles in which its README has it installed or run."""
    left_out: list[str] = []
    """Files of the source directory that are not in the tarball. Their names are private."""
    refused: list[tuple[str, str]] = []
    """What its build was refused, and where."""
    manifest: Any = None
    """The content of the file in which it describes itself to an area, if it has been read."""

    @property
    def meant_for(self) -> list[str]:
        """The profiles that it says it is for, the likeliest first."""
        if self.has_web_client:
            return list(dict.fromkeys(["web", *self.readme_profiles]))
        return self.readme_profiles or ["headless", "web"]

    @property
    def packages(self) -> list[str]:
        """Those whose code is the plugin's: itself, and what its rows load."""
        names = ("/".join(m.split("/")[: 2 if m.startswith("@") else 1]) for m in self.modules)
        return list(dict.fromkeys([self.name, *names]))
