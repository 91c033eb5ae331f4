"""Real hosts, and copies of them that are changed in one spot."""

import os
import re
import shutil
from collections import defaultdict
from pathlib import Path

from dsh_conformance.toolchain import sources, specs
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
        self._originals = {}
        self._copies = defaultdict(list)
        scopes = [directory / sources.SCOPE]
        for scope in scopes:
            for package in (each for each in scope.glob("*") if not each.is_symlink()):
                self._copies[package.name].append(package)
                scopes.append(package / sources.SCOPE)

    def __str__(self):
        return str(self.directory)

    def replace(self, package, old, new, file="lib/index.js"):
        """In every copy of the package, since a wheel holds several of some."""
        paths = [path for folder in self._copies[package] for path in folder.glob(file)]
        assert paths
        for path in paths:
            text = path.read_text()
            assert old in text, f"{package} does not have: {old}"
            self._originals.setdefault(path, text)
            path.unlink()  # it is a hard link into the cache
            path.write_text(text.replace(old, new))
        return self

    def restore(self):
        """Takes back every `replace`."""
        for path, text in self._originals.items():
            path.write_text(text)

    def replace_everywhere(self, pattern, replacement):
        for path in self.directory.glob("**/@deepseek-ai/*/lib/**/*.js"):
            changed, count = re.subn(pattern, replacement, path.read_text())
            if count:
                path.unlink()
                path.write_text(changed)
