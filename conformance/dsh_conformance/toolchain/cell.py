"""A cell: one DSH build on one Node."""

from typing import Literal

import msgspec

DshSource = Literal["pypi", "npm", "directory", "tarball", "executable"]
NodeSource = Literal["conda-forge", "path", "bundled"]


class Dsh(msgspec.Struct, frozen=True):
    version: str
    source: DshSource
    tree: str
    """The directory that holds all of its files."""
    entry: str
    package: str
    """The directory of the package that has the dsh command."""
    executable: str | None = None
    """The wheel's executable, which has a Node of its own."""
    executable_node: str | None = None
    origin: str = ""
    """The path by which a local build was given."""
    repairs: tuple[str, ...] = ()
    """How the unpacked tree differs from what the executable holds."""

    @property
    def is_local(self) -> bool:
        """Whether it is somebody's own build, and so neither trusted nor sure to stay the same."""
        return self.source not in ("pypi", "npm")


class Node(msgspec.Struct, frozen=True):
    version: str
    source: NodeSource
    binary: str


class Cell(msgspec.Struct, frozen=True):
    dsh: Dsh
    node: Node

    def command(self, *arguments: str, optimise: bool = False) -> list[str]:
        """``dsh`` with these arguments.

        Most launches are over before V8's optimising compiler has paid for itself.
        """
        if self.node.source == "bundled":
            return [self.node.binary, *arguments]
        options = [] if optimise else ["--no-opt"]
        return [self.node.binary, *options, self.dsh.entry, *arguments]
