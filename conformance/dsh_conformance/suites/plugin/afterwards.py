"""What comes after the tour: another boot, the plugin's removal, and the upgrade to the next host."""

import shutil
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from pathlib import Path

import msgspec

from dsh_conformance.errors import ScenarioError
from dsh_conformance.launch.boot import ProfileName
from dsh_conformance.launch.harness import Harness
from dsh_conformance.protocol.trace import Trace
from dsh_conformance.suites.plugin import names, notes, tour
from dsh_conformance.suites.plugin.homes import Homes
from dsh_conformance.toolchain.cell import Cell


def booted_without_plugin(homes: Homes, profile: ProfileName, workspace: Path) -> Harness | None:
    """It boots while the plugin is being installed. If it cannot, a control says why."""
    if not homes.tries_removal:
        return None
    harness = homes.new("check without the plugin", profile)
    harness.bed.launcher.readable.append(workspace)  # that of the session which it will reopen
    with suppress(ScenarioError):
        homes.add_companions(harness)
        harness.settle()
    return harness


def reopen(homes: Homes, toured: Harness, plain: Harness | None) -> list[Trace]:
    """With the plugin, and in the plain home if there is one."""
    if plain is None:
        return [_reopened(toured, names.REOPEN)]
    plain.session_id = toured.session_id
    with suppress(FileNotFoundError):  # then there is nothing to reopen, which both will find
        theirs, ours = (each.bed.home.dsh / "sessions" for each in (toured, plain))
        shutil.copytree(theirs, ours, symlinks=True, dirs_exist_ok=True)
    with ThreadPoolExecutor(1) as aside:
        without = aside.submit(_reopened, plain, names.REOPEN_WITHOUT)
        traces = [_reopened(toured, names.REOPEN), without.result()]
    if traces[0].is_finished and _has_edited_a_patch(toured):
        traces.append(_removed_from_a_copy(homes, toured))
    return traces


def upgrade(homes: Homes, toured: Harness, newer: Cell) -> list[Trace]:
    """The newer host boots in the older one's home, as after a user's upgrade."""
    upgraded = _reopened(toured, names.UPGRADE, newer)
    if upgraded.is_finished and upgraded.first("tour/turn", reason="completed"):
        return [upgraded]
    # Whether the newer host can take over any session of the older one, with the same companions.
    plain = homes.new("control of the upgrade", toured.setup.profile)
    tour.record(plain, "", partial(homes.add_companions, plain))
    tour.record(plain, "", partial(tour.take, plain, None))
    return [upgraded, _reopened(plain, names.UPGRADE_CONTROL, newer)]


def _removed_from_a_copy(homes: Homes, toured: Harness) -> Trace:
    """The home itself is still needed for the upgrade."""
    profile = toured.setup.profile
    copy = homes.new("check after removal", profile)

    def play() -> None:
        theirs, ours = toured.bed.home, copy.bed.home
        shutil.copytree(theirs.dsh, ours.dsh, symlinks=True, dirs_exist_ok=True)
        copy.subject = msgspec.structs.replace(homes.plugin, by_hand=[])
        copy.bed.launcher.holds_foreign_code = True
        # It is no download, so it cannot use the shared store that this file names.
        modules = ours.profile(profile) / "node_modules"
        if ours.holds(modules):
            (modules / ".modules.yaml").unlink(missing_ok=True)
        remove = ("plugin", "--profile", profile, "remove", homes.plugin.name)
        removal = copy.bed.launcher.dsh(*remove, "--config.offline=true", command="plugin remove")
        if removal.code == 0:
            copy.settle()
            copy.kill()
            notes.note_complaint(copy)

    return tour.record(copy, names.REMOVED, play)


def _has_edited_a_patch(harness: Harness) -> bool:
    """Only by a row that names it can a plugin that is gone still spoil a boot."""
    home, name = harness.bed.home, harness.subject.name if harness.subject else ""
    patches = (
        folder / "cordis.patch.yml" for folder in (home.dsh, home.profile(harness.setup.profile))
    )
    return any(home.holds(p) and p.is_file() and name.encode() in p.read_bytes() for p in patches)


def _reopened(harness: Harness, name: str, newer: Cell | None = None) -> Trace:
    def play() -> None:
        if newer:
            harness.note("upgrade/from", dsh=harness.version)
            harness.bed.switch_to(newer)
        tour.reopen(harness)
        if name == names.REOPEN:
            tour.switch_off_and_on(harness)
        harness.kill()
        notes.note_complaint(harness)

    return tour.record(harness, name, play)
