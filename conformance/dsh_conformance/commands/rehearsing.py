"""The rounds of an upgrade's rehearsal. Each part adds jobs, yields, and then reads their traces."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from dsh_conformance.commands.rounds import Rounds
from dsh_conformance.engine.job import PlannedCell
from dsh_conformance.engine.judge import judge_together, with_results
from dsh_conformance.errors import HarnessError
from dsh_conformance.plugins.packing import later_version
from dsh_conformance.plugins.plugin import Plugin
from dsh_conformance.protocol.trace import Trace
from dsh_conformance.report.model import CellReport
from dsh_conformance.report.upgrade import (
    Conflict,
    NewerVersion,
    PluginAnswer,
    ProfileAnswer,
    SessionAnswer,
)
from dsh_conformance.suites.plugin.play import by_role
from dsh_conformance.suites.upgrade import answers
from dsh_conformance.suites.upgrade.alone import WITHOUT_THE_OTHERS, Alone, UserSuite
from dsh_conformance.suites.upgrade.bisection import BISECTION, Bisection
from dsh_conformance.suites.upgrade.copies import ProfileCopy
from dsh_conformance.suites.upgrade.logs import LOGS, Logs
from dsh_conformance.suites.upgrade.together import TOGETHER, Together, troubles
from dsh_conformance.toolchain.settings import Settings


@dataclass
class ProfileRehearsal:
    copy: ProfileCopy
    rounds: Rounds
    new: PlannedCell
    old: PlannedCell | None
    with_browser: bool
    settings: Settings
    whole: ProfileAnswer = field(init=False)
    plugins: list[PluginAnswer] = field(default_factory=list)
    conflicts: list[Conflict] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    _gated: dict[PlannedCell, dict[str, str]] = field(default_factory=dict)

    def steps(self) -> Iterator[bool]:
        """The whole set; then each plugin alone; then whatever explains a failure."""
        rounds, title = self.rounds, f"the profile {self.copy.name}"
        hosts = [self.old, self.new] if self.old else [self.new]
        sets = [rounds.add(title, Together(self.copy, self._opens_pages(h)), h) for h in hosts]
        yield True
        for host, index in zip(hosts, sets, strict=True):
            skipped = rounds.trace(index, TOGETHER).all("upgrade/skipped")
            self._gated[host] = {each["plugin"]: each["error"] for each in skipped}
        together = rounds.trace(sets[-1], TOGETHER)
        self.whole = answers.profile_answer(self.copy.name, together)
        alone = {
            name: [self._check(member.plugin, host, self._opens_pages(host)) for host in hosts]
            for name, member in self.copy.members.items()
        }
        yield True
        on_the_new = {name: self._judged(indexes)[-1] for name, indexes in alone.items()}
        bisection = self._bisect(together, on_the_new, alone)
        later: dict[str, tuple[Plugin, int]] = {}
        for name, cell in on_the_new.items():
            # Whether a browser half was already broken is asked only where it now is.
            if self.old and any(r.is_broken and r.area == "browser" for r in cell.results):
                alone[name][0] = self._check(self.copy.members[name].plugin, self.old, True)
            if cell.status in ("fail", "gated") and (plugin := self._later_version(name)):
                later[name] = plugin, self._check(plugin, self.new, self.with_browser)
        yield True
        self.plugins = [self._answer(name, alone[name], later.get(name)) for name in alone]
        if bisection is not None:
            self._read_conflicts(rounds.trace(bisection, BISECTION))

    def _opens_pages(self, host: PlannedCell) -> bool:
        return self.with_browser and host is self.new

    def _check(self, plugin: Plugin, host: PlannedCell, with_browser: bool) -> int:
        scenarios = Alone(self.copy, self._gated[host], with_browser)
        title = f"{plugin.name} {plugin.version}".strip()
        return self.rounds.add(title, scenarios, host, plugins=by_role(plugin, []))

    def _judged(self, indexes: Sequence[int]) -> list[CellReport]:
        """The cells of one plugin, with that of the user's present host first."""
        traced, group = self.rounds.traced, list[UserSuite]()
        for cell in map(self.rounds.cell, indexes):
            group.append(UserSuite(traced.report, cell, traced.traces_of(cell), tuple(group)))
        return list(map(with_results, group, judge_together(group)))

    def _later_version(self, name: str) -> Plugin | None:
        member = self.copy.members[name]
        if not member.is_from_a_registry:  # the package of that name may be a stranger's
            return None
        try:
            workspace = self.copy.root / f"later-{list(self.copy.members).index(name)}"
            return later_version(member.plugin, workspace, self.settings)
        except HarnessError as error:
            self.notes.append(f"Whether {name} has a later version is not known: {error}")
            return None

    def _bisect(
        self, together: Trace, on_the_new: dict[str, CellReport], alone: dict[str, list[int]]
    ) -> int | None:
        if not troubles(together):
            return None
        suspects = tuple(
            name
            for name, cell in on_the_new.items()
            if not answers.is_gated(cell) and not answers.fails_by_itself(cell)
        )
        needy = (n for n in suspects if self.rounds.trace(alone[n][-1], WITHOUT_THE_OTHERS).records)
        opens_pages = self.with_browser and self.copy.kind == "web"
        bisection = Bisection(self.copy, suspects, frozenset(needy), opens_pages)
        hosts = filter(None, (self.new, self.old))
        return self.rounds.add(f"the search for conflicts in {self.copy.name}", bisection, *hosts)

    def _answer(
        self, name: str, indexes: Sequence[int], later: tuple[Plugin, int] | None
    ) -> PluginAnswer:
        member, (*old, new) = self.copy.members[name], self._judged(indexes)
        answer = answers.plugin_answer(member, self.copy.name, new, next(iter(old), None))
        if later:
            (cell,) = self._judged([later[1]])
            tried = answers.plugin_answer(member, self.copy.name, cell, None)
            answer.newer = NewerVersion(later[0].version, tried.verdict, tried.cause)
        answer.advice = answers.advice(answer, member, new.dsh)
        return answer

    def _read_conflicts(self, trace: Trace) -> None:
        by_name = {answer.name: answer for answer in self.plugins}
        for found in trace.all("upgrade/conflict"):
            if len(names := found["names"]) != 1:
                self.conflicts.append(
                    Conflict(names, self.copy.name, found["error"], found["before"])
                )
            elif (answer := by_name[names[0]]).verdict != "broken":
                answer.verdict, answer.cause = "broken", found["error"]
                answer.before = "broken" if found["before"] else answer.before
                dsh = self.rounds.version_of(self.new)
                answer.advice = answers.advice(answer, self.copy.members[answer.name], dsh)
        if failure := trace.first("scenario/failed"):
            self.whole.is_judged = False
            self.notes.append(
                f"The profile {self.copy.name} may have more conflicts: {failure['error']}"
            )


@dataclass
class SessionRehearsal:
    logs: Sequence[Path]
    copies: Sequence[ProfileCopy]
    rounds: Rounds
    new: PlannedCell
    old: PlannedCell | None
    answers: list[SessionAnswer] = field(default_factory=list)

    def steps(self) -> Iterator[bool]:
        """What the bare host refuses is tried again with the plugins, and on the present host."""
        rounds = self.rounds
        if not self.logs:
            return
        bare = rounds.add("the sessions", Logs(self.logs, is_one_store=True), self.new)
        yield True
        members = [member for copy in self.copies for member in copy.members.values()]
        self.answers = answers.session_answers(self.logs, rounds.trace(bare, LOGS), members)
        refused = {Path(each.path): each for each in self.answers if each.verdict == "refused"}
        if not refused:
            return
        with_plugins = [copy for copy in self.copies if copy.members]
        tries: list[tuple[PlannedCell, ProfileCopy | None]] = [
            (self.new, copy) for copy in with_plugins
        ]
        tries += [(self.old, copy) for copy in (None, *with_plugins) if self.old]
        again = [
            (host, rounds.add("the refused sessions", Logs(list(refused), True, copy), host))
            for host, copy in tries
        ]
        yield True
        for host, index in again:
            outcomes = answers.session_answers(list(refused), rounds.trace(index, LOGS))
            for answer, outcome in zip(refused.values(), outcomes, strict=True):
                if host is self.new and outcome.verdict == "opens":
                    answer.verdict, answer.cause = "opens", "only while a plugin of yours is loaded"
                elif (
                    host is self.old and answer.before != "opens" and outcome.verdict != "unjudged"
                ):
                    answer.before = outcome.verdict
