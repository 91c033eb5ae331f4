"""Packs a directory, and first builds it in a copy if it needs that."""

from pathlib import Path

import msgspec

from dsh_conformance.console import tell
from dsh_conformance.errors import InstallError
from dsh_conformance.plugins import project
from dsh_conformance.plugins.buildcopy import BuildCopy, Packages
from dsh_conformance.plugins.packer import Packer
from dsh_conformance.plugins.plugin import Plugin
from dsh_conformance.plugins.reading import read_manifest, read_tarball
from dsh_conformance.redaction import printable
from dsh_conformance.system.confinement import Unconfined
from dsh_conformance.toolchain.settings import Settings


class Source:
    """A plugin's directory. Nothing is written to it."""

    def __init__(self, directory: Path, workspace: Path, settings: Settings) -> None:
        self._directory, self._workspace, self._settings = directory, workspace, settings
        self._manifest = read_manifest(directory)
        self._root = project.root_of(directory)
        self._is_complete = project.has_named_files(directory)
        project.require_few_files(directory)

    def as_published(self) -> Plugin:
        needs_a_script = not self._is_complete and self._manifest.build_script
        if self._manifest.builds_when_packed or needs_a_script:
            return self._built()
        return self._as_it_is()

    def as_cloned(self) -> Plugin:
        """Built files that are committed are what the users of a git URL get."""
        if self._is_complete:
            return self._as_it_is(with_pnpm=False)
        needs_a_script = self._manifest.build_script and "prepare" not in self._manifest.scripts
        return msgspec.structs.replace(self.as_published(), clone_is_unbuilt=bool(needs_a_script))

    def _packer(self, name: str, *, with_pnpm: bool = True) -> Packer:
        with_pnpm = with_pnpm and project.needs_pnpm(self._directory)
        return Packer(self._workspace / name, self._settings, with_pnpm=with_pnpm)

    def _as_it_is(self, *, with_pnpm: bool = True) -> Plugin:
        packer = self._packer("plain", with_pnpm=with_pnpm)
        tarball = packer.pack(self._directory, [self._root], scripts=False)
        return read_tarball(tarball, self._directory)

    def _built(self) -> Plugin:
        tell(f"Building {self._directory.name} in a copy ...")
        packer = self._packer("first")
        # Only the confinement keeps a build from writing through a link.
        is_confined = not isinstance(packer.confinement, Unconfined)
        copy = self._copy(packer, Packages.LINKED if is_confined else Packages.COPIED)
        try:
            return self._build(packer, copy)
        except InstallError as error:
            if packer.wanted_the_registry or project.awaits_an_install(self._directory):
                return self._built_after_an_install()
            if packer.lacked_a_program:
                return self._unbuilt(error)
            if not any("/node_modules/" in each.target for each in packer.refusals):
                raise
        tell("Its build changes node_modules, so it is built again with packages of its own ...")
        packer = self._packer("second")
        return self._build(packer, self._copy(packer, Packages.COPIED))

    def _built_after_an_install(self) -> Plugin:
        tell("Installing what its build needs ...")
        packer = self._packer("second")
        copy = self._copy(packer, Packages.LEFT_OUT)
        try:
            packer.download_dependencies(copy.root)
            return self._build(packer, copy)
        except InstallError as error:
            if self._is_complete or not project.has_named_files(copy.directory):
                return self._unbuilt(error)
            # The files were made, and a later part failed, such as the tests.
            tarball = packer.pack(copy.directory, copy.borrowed, scripts=False)
            return _with_remark(read_tarball(tarball, copy.directory), error)

    def _unbuilt(self, error: InstallError) -> Plugin:
        if not self._is_complete:
            raise error
        return _with_remark(self._as_it_is(), error)

    def _copy(self, packer: Packer, packages: Packages) -> BuildCopy:
        return BuildCopy(self._directory, packer.workspace / "copy", packages)

    def _build(self, packer: Packer, copy: BuildCopy) -> Plugin:
        tarball = packer.pack(copy.directory, copy.borrowed, scripts=True)
        script = self._manifest.build_script
        if script and not project.has_named_files(copy.directory):
            packer.run_script(script, copy.directory, copy.borrowed)
            tarball = packer.pack(copy.directory, copy.borrowed, scripts=True)
        refused = [(each.kind, printable(each.target)) for each in dict.fromkeys(packer.refusals)]
        return msgspec.structs.replace(read_tarball(tarball, copy.directory), refused=refused)


def _with_remark(plugin: Plugin, error: InstallError) -> Plugin:
    tell("Its build cannot finish here, so its files are checked as they are ...")
    return msgspec.structs.replace(plugin, unbuilt=printable(str(error)))
