"""The traces of a check on one host, and the questions that several checks ask of them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import PurePosixPath

from dsh_conformance.suite.checks import NotApplicable
from dsh_conformance.trace import Record, Trace, refusals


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


@dataclass(frozen=True)
class Observed:
    dsh: str
    traces: Mapping[str, Trace]
    older: Sequence["Observed"] = ()
    """The other selected hosts on this Node that are older, oldest first."""

    def trace(self, name: str) -> Trace:
        return self.traces.get(name) or Trace(name)

    @property
    def control(self) -> Trace:
        return self.trace("control")

    @property
    def packed(self) -> Record:
        return self.trace("install").first("install/packed") or Record(0, 0, "", {"rows": []})

    @property
    def tour(self) -> Trace:
        """Whatever became of the boot."""
        if "tour" not in self.traces:
            raise NotApplicable("the plugin could not be installed")
        return self.traces["tour"]

    @cached_property
    def inactive_rows(self) -> list[str]:
        rows = self.tour.first("watch/rows")
        return [
            row
            for row in self.packed["rows"]
            if not rows or row not in rows["active"] + rows["disabled"]
        ]

    @cached_property
    def is_loaded(self) -> bool:
        if "tour" not in self.traces or self.packed["patchProblem"]:
            return False
        complained = self.tour.first("host/said")  # all that shows of a row with no id
        return bool(self.tour.first("host/ready")) and not self.inactive_rows and not complained

    @property
    def running(self) -> Trace:
        """The tour, given that the plugin loaded."""
        if not self.is_loaded:
            raise NotApplicable("the plugin did not load")
        return self.tour

    @property
    def finished(self) -> Trace:
        if not self.running.is_finished:
            raise NotApplicable("the host did not get to the end of the tour")
        return self.tour

    @cached_property
    def errors(self) -> list[str]:
        """The text of every error in the tour."""
        return [record["error"] for record in self.tour.records if record["error"]]

    def added(self, kind: str, field: str) -> list[str]:
        """The names in a record's list that the control's does not have."""
        ours, theirs = (trace.first(kind) for trace in (self.tour, self.control))
        return sorted(set(ours[field]) - set(theirs[field])) if ours and theirs else []

    @cached_property
    def failed_turns(self) -> list[Record]:
        """The turns that complete without the plugin, and end in an error with it."""
        hosts_own = {
            turn["step"] for turn in self.control.all("tour/turn") if turn["reason"] != "completed"
        }
        turns = self.tour.all("tour/turn")
        return [
            t
            for t in turns
            if t["reason"] not in ("completed", "blocked") and t["step"] not in hosts_own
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
        """By the effect that each stands for."""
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
        return {
            *["adds text to the model's requests"]
            * bool(self.added("tour/requests", "paragraphs")),
            *["calls the model"] * (len(calls) > len(self.failed_model_calls)),
            *(f"offers the tool {name}" for name in self.added("tour/offered", "tools")),
            *(f"offers the command /{name}" for name in self.added("tour/offered", "commands")),
            *self._files,
        }

    @property
    def does_nothing(self) -> bool:
        """What it was refused might have been its effect."""
        return not self.effects and not self.refusals_in(self.tour)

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
        return [name for record in records for name in record["leftOut"] or ()]

    def effects_beyond(self, other: "Observed") -> list[str]:
        """Those that the plugin has on this host and lacks on the other."""
        only_there = [file for effect, file in other._files.items() if effect not in self._files]
        return sorted(
            effect
            for effect in self.effects - other.effects
            if effect not in self._files or not any(map(self._files[effect].may_be, only_there))
        )
