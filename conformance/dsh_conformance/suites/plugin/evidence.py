"""The traces of a check on one host, and the questions that several checks ask of them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import PurePosixPath
from typing import Self

from dsh_conformance.engine.evidence import Evidence
from dsh_conformance.engine.rule import Inconclusive
from dsh_conformance.protocol.kinds import Kind
from dsh_conformance.protocol.trace import Record, Trace, refusals
from dsh_conformance.suites.plugin import names
from dsh_conformance.suites.plugin.names import Step
from dsh_conformance.suites.plugin.sensors import Sensor, blind_in_the_page, blind_sensors
from dsh_conformance.versions import known


def missing_services(tour: Trace | None) -> list[str]:
    """What the plugin's own rows wait for in vain."""
    pending = tour.all("watch/fiber", own=True, child=False, state="pending") if tour else []
    return sorted({service for fiber in pending for service in fiber["waitsFor"]})


@dataclass(frozen=True)
class _Written:
    path: PurePosixPath
    """With ``#`` for each number."""
    what: str

    def may_be(self, other: "_Written") -> bool:
        """Whether they differ only in names that look made up, as by a hash or a random id."""
        shapes = {(each.what, each.path.suffix, len(each.path.parts)) for each in (self, other)}
        names = zip(self.path.parts, other.path.parts, strict=False)
        return len(shapes) == 1 and all(a == b or "#" in a + b for a, b in names)


def inactive(row_ids: Sequence[str], rows: Record) -> list[str]:
    """Those of the rows that are neither active nor disabled on purpose."""
    return [row for row in row_ids if row not in rows["active"] + rows["disabled"]]


class PluginEvidence(Evidence):
    @property
    def control(self) -> Trace:
        return self.trace(names.CONTROL)

    @property
    def tour(self) -> Trace:
        """It is empty if the plugin could not be installed, and short if it did not load."""
        return self.trace(names.TOUR)

    @property
    def page(self) -> Trace:
        """The tour of the web UI. It is empty for a plugin with no browser half."""
        return self.trace(names.PAGE)

    @property
    def is_known_host(self) -> bool:
        """Whether the history of names speaks of this very host."""
        return self.dsh in known().dsh and self.cell.dsh_source in ("npm", "pypi")

    @cached_property
    def packed(self) -> Record:
        described = self.trace(names.INSTALL).first("install/packed")
        return described or Record(0, 0, "install/packed", {"rows": []})

    @cached_property
    def in_second_profile(self) -> Self | None:
        """The same host's tour in the other profile, as evidence of its own."""
        renamed = {name: names.in_second_profile(name) for name in names.OF_EACH_PROFILE}
        traces = {name: self.traces[each] for name, each in renamed.items() if each in self.traces}
        if not traces or not self.is_loaded:
            return None
        older = list(filter(None, (each.in_second_profile for each in self.older)))
        second = type(self)(self.report, self.cell, traces, older)
        return second if second.is_meant_for_its_profile or second.is_loaded else None

    @property
    def is_meant_for_its_profile(self) -> bool:
        return self.packed["profile"] in (self.packed["meantFor"] or [self.packed["profile"]])

    @property
    def is_comparable(self) -> bool:
        """Whether the plugin got far enough on this host to show what it does."""
        return self.is_loaded and self.tour.is_finished and not self.failed_turns

    @property
    def is_installed(self) -> bool:
        return not self.trace(names.INSTALL).first("install/failed", plugin=self.packed["plugin"])

    @cached_property
    def blind_sensors(self) -> set[Sensor]:
        in_the_page = blind_in_the_page(self.trace(names.PAGE_CONTROL))
        return blind_sensors(self.control, self.trace(names.CANARY)) | in_the_page

    def why_unjudged(self) -> str | None:
        return self._why_unjudged

    @cached_property
    def _why_unjudged(self) -> str | None:
        """What is wrong that is not the plugin's fault."""
        try:
            if failure := self.ended(names.CONTROL).first("scenario/failed"):
                return f"even without the plugin, {failure['error']}"
            if failure := self.ended(names.INSTALL).first("scenario/failed"):
                return str(failure["error"])
            if not self.control.first("tour/turn", step=Step.TEXT, reason="completed"):
                return "even without the plugin, no turn completes on this host"
            if companion := self._companion_that_does_not_load():
                return f"the companion {companion} does not load on this host"
            if not self.packed["plugin"]:
                return "the trace of the install does not name the plugin"
            return self._flaw_in(self.ended(names.TOUR)) if self.is_installed else None
        except Inconclusive as missing:
            return str(missing)

    def _companion_that_does_not_load(self) -> str | None:
        rows = self.control.first("watch/rows")
        if rows is None or Sensor.ROWS in self.blind_sensors:
            return None
        # A companion may itself need the plugin, and so load only with it.
        companion, with_plugin = self.inactive_companion(rows), self.tour.first("watch/rows")
        return None if with_plugin and not self.inactive_companion(with_plugin) else companion

    def inactive_companion(self, rows: Record) -> str | None:
        installed = self.trace(names.INSTALL).all("install/done")
        companions = (each for each in installed if each["plugin"] != self.packed["plugin"])
        return next(
            (each["plugin"] for each in companions if inactive(each["rows"] or (), rows)), None
        )

    def _flaw_in(self, tour: Trace) -> str | None:
        # Without a browser the server half can still be judged.
        for trace in (t for name, t in self.traces.items() if not name.startswith(names.PAGE)):
            for failure in trace.all("scenario/failed"):
                if failure["byTool"] or failure["pastLimit"]:
                    return str(failure["error"])
        if not tour.is_finished:
            return None
        steps = {record["step"] for record in tour.all("tour/begin")}
        usual = {record["step"] for record in self.control.all("tour/begin")} - {Step.REOPENED}
        marks: tuple[Kind, ...] = ("host/ready", "tour/offered", "tour/turn", "process/exit")
        is_whole = usual <= steps and all(tour.first(kind) for kind in marks)
        return None if is_whole else "records are missing from the trace of the tour"

    @cached_property
    def inactive_rows(self) -> list[str]:
        rows = self.tour.first("watch/rows")
        return inactive(self.packed["rows"], rows) if rows else list(self.packed["rows"])

    @cached_property
    def is_loaded(self) -> bool:
        if self.packed["patchProblem"]:
            return False
        complained = self.tour.first("host/said")  # all that shows of a row with no id
        return bool(self.tour.first("host/ready")) and not self.inactive_rows and not complained

    @cached_property
    def errors(self) -> list[str]:
        """The text of every error in the tour."""
        return [record["error"] for record in self.tour.records if record["error"]]

    def step_until(self, record: Record) -> tuple[Record, Trace]:
        """The beginning of the tour's step in which the record falls, and what came between."""
        earlier = self.tour.before(record)
        begun = earlier.all("tour/begin")[-1]
        return begun, earlier.after(begun)

    def was_answered_before(self, record: Record) -> bool:
        """The scripted model does not answer a plugin in the form that it has asked for."""
        return self.step_until(record)[1].first("subject/llm-end", reason="stop") is not None

    @cached_property
    def crashes(self) -> list[Record]:
        """The errors that its tools and commands threw."""
        return [
            *self.tour.all("watch/tool-threw"),
            *self.tour.all("command/result", result="threw"),
        ]

    @cached_property
    def boots_again(self) -> bool:
        rows = self.trace(names.REOPEN).first("watch/rows")
        return rows is not None and not inactive(self.packed["rows"], rows)

    def added(self, kind: Kind, field: str) -> list[str]:
        """The names in a record's list that the control's does not have."""
        ours, theirs = (trace.first(kind) for trace in (self.tour, self.control))
        return sorted(set(ours[field] or ()) - set(theirs[field] or ())) if ours and theirs else []

    @cached_property
    def registered(self) -> set[str]:
        """All that it offers, by the names of the reach."""
        words = {
            "tools": "tool ",
            "commands": "command /",
            "skills": "skill ",
            "providers": "provider ",
            "settings": "settings ",
        }
        return {
            *(
                word + name
                for field, word in words.items()
                for name in self.added("tour/offered", field)
            ),
            *(f"tool {record['tool']}" for record in self.tour.all("watch/tool")),
            *(f"route {record['route']}" for record in self.tour.all("watch/route")),
        }

    @cached_property
    def failed_turns(self) -> list[Record]:
        """The turns that complete without the plugin, and end in an error with it."""
        hosts_own = {
            turn["step"] for turn in self.control.all("tour/turn") if turn["reason"] != "completed"
        }
        # A tool of the plugin's may be meant to stop the turn.
        may_stop = {begun["step"] for begun in self.tour.all("tour/begin", usesTools=True)}
        return [
            turn
            for turn in self.tour.all("tour/turn")
            if turn["reason"] not in ("completed", "blocked")
            and turn["step"] not in hosts_own
            and not (turn["reason"] == "aborted" and turn["step"] in may_stop)
        ]

    @cached_property
    def injected_paragraphs(self) -> set[str]:
        """In the first request only: how often text is refreshed later may rightly differ."""
        return set(self.added("tour/requests", "inFirst"))

    @cached_property
    def failed_model_calls(self) -> list[tuple[Record, Record]]:
        """The plugin's own calls that ended in an error, each with its end, while the host was up."""
        disposed = self.tour.first("probe/disposed")
        up = self.tour.before(disposed) if disposed else self.tour
        ends = up.all("subject/llm-end", reason="error")
        return [(up.before(end).all("subject/llm-call")[-1], end) for end in ends]

    @cached_property
    def _files(self) -> dict[str, _Written]:
        """The files that only the plugin causes, each under the words that describe its effect."""
        hosts_files = {file["path"] for file in self.control.all("tour/file")}
        return {
            f"writes {what} to ~/{file['path']}": _Written(PurePosixPath(file["path"]), what)
            for file in self.tour.all("tour/file")
            if file["path"] not in hosts_files
            for what in file["holds"]
        }

    @cached_property
    def effects(self) -> set[str]:
        """What the plugin was seen to do, in words that are the same on every host."""
        calls = self.tour.all("subject/llm-call")
        effects = {
            *(f"offers the tool {name}" for name in self.added("tour/offered", "tools")),
            *(f"offers the command /{name}" for name in self.added("tour/offered", "commands")),
            *(f"offers the skill {name}" for name in self.added("tour/offered", "skills")),
            *(f"offers the provider {name}" for name in self.added("tour/offered", "providers")),
            *(f"serves the route {route['route']}" for route in self.tour.all("watch/route")),
            *self._files,
        }
        if self.added("tour/requests", "paragraphs"):
            effects.add("adds text to the model's requests")
        if any(tally["refusals"] for tally in self.tour.all("watch/waterfall")):
            effects.add("refuses calls")
        if len(calls) > len(self.failed_model_calls):
            effects.add("calls the model")
        return effects

    @property
    def does_nothing(self) -> bool:
        """Its effect may be in the page, or in what it was refused."""
        return not (self.effects or self.packed["hasClient"] or self.refusals_in(self.tour))

    @property
    def is_confined(self) -> bool:
        return self.packed["confinement"] not in (None, "none")

    def refusals_in(self, trace: Trace) -> list[Record]:
        """Without those that the host meets by itself."""
        hosts_own = {refusal["address"] for refusal in refusals(self.control)}
        return [refusal for refusal in refusals(trace) if refusal["address"] not in hosts_own]

    @cached_property
    def left_out(self) -> list[str]:
        """Files and folders that the plugin has at home, and that are not in its tarball."""
        records = (record for trace in self.traces.values() for record in trace.records)
        return [name for record in records for name in record.fields.get("leftOut", ())]

    def effects_beyond(self, other: "PluginEvidence") -> list[str]:
        """Those that the plugin has on this host and lacks on the other."""
        only_there = [file for effect, file in other._files.items() if effect not in self._files]
        return sorted(
            effect
            for effect in self.effects - other.effects
            if effect not in self._files or not any(map(self._files[effect].may_be, only_there))
        )
