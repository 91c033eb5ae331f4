"""The traces of a check on one host, and the questions that several checks ask of them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from dsh_conformance.suite.checks import NotApplicable
from dsh_conformance.trace import Record, Trace


def missing_services(tour: Trace | None) -> list[str]:
    """What the plugin's own rows wait for in vain."""
    pending = tour.all("watch/fiber", own=True, child=False, state="pending") if tour else []
    return sorted({service for fiber in pending for service in fiber["waitsFor"]})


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
        if not self.running.first("scenario/finished"):
            raise NotApplicable("the host did not get to the end of the tour")
        return self.tour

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
    def effects(self) -> set[str]:
        """What the plugin was seen to do, in words that are the same on every host."""
        hosts_files = {file["path"] for file in self.control.all("tour/file")}
        files = [file for file in self.tour.all("tour/file") if file["path"] not in hosts_files]
        return {
            *["adds text to the model's requests"]
            * bool(self.added("tour/requests", "paragraphs")),
            *["calls the model"] * bool(self.tour.first("subject/llm-call")),
            *(f"offers the tool {name}" for name in self.added("tour/offered", "tools")),
            *(f"offers the command /{name}" for name in self.added("tour/offered", "commands")),
            *(f"writes {what} to ~/{file['path']}" for file in files for what in file["holds"]),
        }
