"""``dsh-conformance upgrade``"""

import os
from pathlib import Path

import msgspec

from dsh_conformance.commands.rehearsing import ProfileRehearsal, SessionRehearsal
from dsh_conformance.commands.rounds import Rounds
from dsh_conformance.console import counted, tell
from dsh_conformance.engine import matrix
from dsh_conformance.engine.job import PlannedCell, Workers
from dsh_conformance.errors import HarnessError, UsageError
from dsh_conformance.redaction import Redactor
from dsh_conformance.report import store
from dsh_conformance.report.summary import SIGNATURE
from dsh_conformance.report.upgrade import PluginAnswer, ProfileAnswer, Rehearsal, SessionAnswer
from dsh_conformance.sessionlog import project_name
from dsh_conformance.suites.upgrade.answers import session_answers
from dsh_conformance.suites.upgrade.copies import copy_of
from dsh_conformance.suites.upgrade.logs import LOGS, Logs
from dsh_conformance.suites.upgrade.user_home import UserHome, UserProfile, read_home
from dsh_conformance.system.folders import Throwaway, publish
from dsh_conformance.toolchain import engines, specs
from dsh_conformance.toolchain.cell import Cell, Dsh
from dsh_conformance.toolchain.confinement import confinement_for
from dsh_conformance.toolchain.settings import Settings

FILE = "upgrade.json"


def upgrade(
    path: Path | None,
    new_spec: str,
    old_spec: str | None,
    *,
    with_browser: bool,
    settings: Settings,
    workers: Workers,
    out: Path | None,
) -> Rehearsal:
    home = read_home((path or Path(os.environ.get("DSH_HOME") or "~/.dsh")).expanduser())
    if out:
        if out.resolve().is_relative_to(home.path):
            raise UsageError("--out is inside the DSH home, which is never changed")
        store.require_writable(out, [FILE])
    confinement_for(settings, foreign_code=True)
    hosts, new, old, notes = _hosts(new_spec, old_spec, home, settings)
    size = sum(len(profile.members) for profile in home.profiles)
    tell(f"Rehearsing with {counted(size, 'plugin')} and {counted(len(home.logs), 'session')} ...")
    rounds = Rounds(hosts, settings, workers)
    with Throwaway() as workspace:
        copies = [
            copy_of(home, profile, profile.kind, workspace / str(number))
            for number, profile in enumerate(home.profiles)
            if profile.kind
        ]
        profiles = [ProfileRehearsal(c, rounds, new, old, with_browser, settings) for c in copies]
        sessions = SessionRehearsal(home.logs, copies, rounds, new, old)
        parts = [sessions.steps(), *(profile.steps() for profile in profiles)]
        while parts := [part for part in parts if next(part, False)]:
            rounds.play()
    found = Rehearsal(
        hosts.cells[old.index].dsh if old else None,
        hosts.cells[new.index].dsh,
        [answer for profile in profiles for answer in profile.plugins],
        [profile.whole for profile in profiles],
        [conflict for profile in profiles for conflict in profile.conflicts],
        sessions.answers,
        [*notes, *(note for profile in profiles for note in profile.notes)],
    )
    for profile in home.profiles:
        _add_what_was_not_tried(found, profile)
    if not with_browser:
        found.notes.append("The web UI and the plugins' browser halves were not checked.")
    _redact(found, home)
    if out:
        publish(out / FILE, store.pretty({"$comment": SIGNATURE, **msgspec.to_builtins(found)}))
    return found


def open_logs(spec: str, settings: Settings, paths: list[Path]) -> list[SessionAnswer]:
    """For ``log --dsh``: the sessions' part of a rehearsal, alone."""
    hosts = _matrix([_one_host(spec).install(settings)])
    rounds = Rounds(hosts, settings, Workers())
    stores = {path.absolute().parent.parent.parent for path in paths}
    index = rounds.add("the sessions", Logs(paths, len(stores) == 1), hosts.planned[0])
    rounds.play()
    return session_answers(paths, rounds.trace(index, LOGS))


def _one_host(spec: str) -> specs.DshSpec:
    if spec == "all":
        raise UsageError("name one DSH here; 'all' will not do")
    return specs.parse_dsh([spec])[0]


def _matrix(installed: list[Dsh]) -> matrix.Matrix:
    hosts, node = matrix.Matrix(), specs.parse_nodes([engines.one_node_for(installed)])[0]
    for dsh in installed:
        hosts.plan(Cell(dsh, node.install(dsh)))
    if unfit := next((cell for cell in hosts.cells if cell.status == "unsupported"), None):
        raise HarnessError(f"{unfit.title} cannot be run: {unfit.reason}")
    return hosts


def _hosts(
    new_spec: str, old_spec: str | None, home: UserHome, settings: Settings
) -> tuple[matrix.Matrix, PlannedCell, PlannedCell | None, list[str]]:
    parsed = [_one_host(spec) for spec in (new_spec, old_spec) if spec is not None]
    installed, notes = [spec.install(settings) for spec in parsed], []
    if not old_spec and (found := home.last_host()):
        try:
            installed.append(_one_host(found).install(settings))
        except HarnessError as error:
            notes.append(
                f"Nothing was tried on DSH {found}, which this home was used with: {error}"
            )
    elif not old_spec:
        notes.append(
            "Give --from to learn what was already so, and what a plugin loses in silence."
        )
    hosts = _matrix(installed)
    new, *old = hosts.planned
    if len(installed) > len(hosts.planned):
        notes.append("This home is already used with that DSH. --from names the one before.")
    return hosts, new, next(iter(old), None), notes


def _add_what_was_not_tried(found: Rehearsal, profile: UserProfile) -> None:
    for name, problem in profile.unreadable.items():
        found.plugins.append(PluginAnswer(name, "", profile.name, "broken", problem, "broken"))
    if profile.kind is None and profile.members:
        why = "only a profile with the web or the headless app can be driven"
        found.profiles.append(ProfileAnswer(profile.name, cause=why, is_judged=False))
        found.plugins += [
            PluginAnswer(each.name, each.plugin.version, profile.name, "unjudged", why)
            for each in profile.members
        ]


def _redact(found: Rehearsal, home: UserHome) -> None:
    """A cause may be made of names, in which a trace hides only what cannot be a host's name."""
    of_paths, of_causes = Redactor(), Redactor()
    of_paths.hide(project_name(str(Path.home()))[:-1], "--~-")
    for name, values in home.private_values.items():
        of_causes.hide_secrets(values, name)
    for plugin in found.plugins:
        plugin.name, plugin.cause = of_paths.line(plugin.name), of_causes.line(plugin.cause)
        if plugin.newer:
            plugin.newer.cause = of_causes.line(plugin.newer.cause)
    for profile in found.profiles:
        profile.cause = of_causes.line(profile.cause)
    for conflict in found.conflicts:
        conflict.cause = of_causes.line(conflict.cause)
    for session in found.sessions:
        session.path, session.cause = of_paths.line(session.path), of_paths.line(session.cause)
    found.notes = list(map(of_paths.line, found.notes))
