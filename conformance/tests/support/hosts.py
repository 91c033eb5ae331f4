"""Real hosts, and copies of them that are changed in one spot."""

import os
import re
import shutil
from pathlib import Path

from dsh_conformance.toolchain import sources, specs, tree
from dsh_conformance.toolchain.cell import Cell
from support.command import NEWEST


def real_cell(version=NEWEST, node="22.22"):
    dsh = specs.parse_dsh([version])[0].install()
    return Cell(dsh, specs.parse_nodes([node])[0].install(dsh))


class HostCopy:
    def __init__(self, directory: Path, version=NEWEST):
        source = Path(real_cell(version).dsh.tree)
        same_device = source.stat().st_dev == directory.parent.stat().st_dev
        copy = os.link if same_device else shutil.copy2
        shutil.copytree(source, directory, symlinks=True, copy_function=copy)
        self.directory = directory
        self._packages = sources.package_directories(tree.read(directory, "directory"))

    def __str__(self):
        return str(self.directory)

    def replace(self, package, old, new, file="lib/index.js"):
        (path,) = self._packages[f"@deepseek-ai/{package}"].glob(file)
        text = path.read_text()
        assert old in text
        path.unlink()  # it is a hard link into the cache
        path.write_text(text.replace(old, new))
        return self

    def replace_everywhere(self, pattern, replacement):
        for path in self.directory.glob("**/@deepseek-ai/*/lib/**/*.js"):
            changed, count = re.subn(pattern, replacement, path.read_text())
            if count:
                path.unlink()
                path.write_text(changed)
