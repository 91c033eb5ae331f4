"""A cell: one DSH build on one Node."""

from typing import Literal

import msgspec

DshSource = Literal["pypi", "npm", "directory"]
NodeSource = Literal["conda-forge", "path", "bundled"]


class Dsh(msgspec.Struct, frozen=True):
    version: str
    source: DshSource
    tree: str
    """The directory that holds ``node_modules``."""
    entry: str
    executable: str | None = None
    """The wheel's executable, which has a Node of its own."""
    executable_node: str | None = None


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
