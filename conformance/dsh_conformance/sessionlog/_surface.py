"""The rules of the surface: the messages that the model is shown, as later events replace them."""

import json
from array import array
from bisect import bisect_left

from dsh_conformance.sessionlog._model import Event
from dsh_conformance.sessionlog._values import fields, is_count, items, need

_canonical = json.JSONEncoder(sort_keys=True, check_circular=False).encode


def check_off_surface(event: Event) -> None:
    is_marked = "surfaceOp" in event or "sourceEventSeqs" in event
    need(not is_marked, "surface", "only a message may have surfaceOp or sourceEventSeqs")


class Surface:
    """Keeps a few bytes for each message, and none of its content."""

    def __init__(self, format: int) -> None:
        self._format = format
        self._bounds = ("startSeq", "endSeq") if format else ("start", "end")
        self._nodes = array("q")
        self._results, self._digests = array("q"), array("q")
        self.head: int | None = None
        """The seq of the system message, if that is the first node."""

    def span(self, first: object, last: object) -> slice | None:
        if not (is_count(first) and is_count(last) and first in self._nodes):
            return None
        start = self._nodes.index(first)
        try:
            return slice(start, self._nodes.index(last, start) + 1)
        except ValueError:
            return None

    def seqs(self, span: slice) -> list[int]:
        return self._nodes[span].tolist()

    def accept(self, event: Event) -> None:
        kind, seq = event["type"], event["seq"]
        if "sourceEventSeqs" in event:
            self._check_sources(event)
        if kind == "system/message":
            is_late = self._format == 4 and self._nodes and self.head is None
            need(not is_late, "system-head", "another message came before the first system message")
        elif kind == "tool/result":
            self._results.append(seq)
            self._digests.append(self._digest(event))
        if event.get("surfaceOp") == "append":
            position = len(self._nodes)
            self._nodes.append(seq)
        else:
            position = self._replace(event)
        if position == 0 and kind == "system/message":
            self.head = seq

    def _check_sources(self, event: Event) -> None:
        sources = event["sourceEventSeqs"]
        if event["type"] == "assistant/message":
            need(not self._format, "sources", "an answer holds its stream, and cites no sources")
        else:
            need(sources, "sources", "sourceEventSeqs is empty")
        is_valid = len(set(sources)) == len(sources) and max(sources, default=-1) < event["seq"]
        need(is_valid, "sources", "sourceEventSeqs are not distinct earlier events")

    def _replace(self, event: Event) -> int:
        operation = fields(event.get("surfaceOp"))
        is_valid = operation.keys() == {"op", *self._bounds} and operation["op"] == "replace"
        need(is_valid, "surface", "the message has no valid surfaceOp")
        span = self.span(*(operation[bound] for bound in self._bounds)) or slice(0, 0)
        replaced = self.seqs(span)
        need(replaced, "surface", "the range to replace is not on the surface")
        is_cited = set(items(event.get("sourceEventSeqs"))).issuperset(replaced)
        need(is_cited, "sources", "sourceEventSeqs leaves out a replaced message")
        if replaced[0] == self.head:
            is_rewrite = event["type"] == "system/message" and len(replaced) == 1
            need(is_rewrite, "system-head", "only a system message may replace the first one")
        if event["type"] == "tool/result":
            index = bisect_left(self._results, replaced[0])
            is_same = (
                replaced == [self._results[index]] and self._digests[index] == self._digests[-1]
            )
            need(is_same, "surface", "a tool result may replace only one result's content")
        self._nodes[span] = array("q", [event["seq"]])
        return int(span.start)

    def _digest(self, event: Event) -> int:
        """Of all that a rewrite of this result has to keep."""
        data = event["data"]
        message = data["message"]
        wrapper = None if self._format == 4 else message["content"][0] | {"content": None}
        return hash(_canonical(data | {"message": message | {"content": wrapper}}))
