"""A trace as bars in lanes. The axis is the order of the records, which is what is judged."""

from dataclasses import dataclass

from dsh_conformance.protocol.trace import Record, Trace

WIDTH = 1000
_MIN_BAR = 5

# For each lane: the kinds that open a bar, and those that close it. With none to close, a tick.
_LANES: dict[str, tuple[tuple[str, ...], tuple[str, ...]]] = {
    "turn": (("event:turn/start",), ("event:turn/end",)),
    "pre-step": (("pre-step/enter",), ("pre-step/exit",)),
    "flush": (("session/flush",), ()),
    "stream": (
        ("event:request/header", "model/request", "llm/call", "subject/llm-call"),
        ("event:assistant/message", "event:assistant/attempt", "llm/settled", "subject/llm-end"),
    ),
    "disposal": (("probe/disposed",), ("probe/finished",)),
}
_ENDS_EVERYTHING = "process/exit"


@dataclass(frozen=True)
class Timeline:
    lanes: list[tuple[str, str]]
    """The name and the SVG path of each lane that has anything in it."""
    records: int
    ms: int


def draw(trace: Trace, offending: set[int]) -> Timeline:
    shown = [record for record in trace.records if not record.kind.startswith("surface/")]
    step = WIDTH / max(len(shown), 1)
    bars = {name: _bars(shown, *kinds) for name, kinds in _LANES.items()}
    bars["offending"] = [(i, i) for i, record in enumerate(shown) if record.position in offending]

    def path(spans: list[tuple[int, int]]) -> str:
        widths = (max((end - start + 0.8) * step, _MIN_BAR) for start, end in spans)
        return "".join(
            f"M{s * step:.0f} 1h{w:.0f}" for (s, _), w in zip(spans, widths, strict=True)
        )

    lanes = [(name, path(spans)) for name, spans in bars.items() if spans]
    played = trace.after(ready).records if (ready := trace.first("host/ready")) else trace.records
    return Timeline(lanes, len(shown), played[-1].ms - played[0].ms if played else 0)


def _bars(
    records: list[Record], opening: tuple[str, ...], closing: tuple[str, ...]
) -> list[tuple[int, int]]:
    bars = []
    begun: dict[object, int] = {}
    for index, record in enumerate(records):
        owner = record["call"] or record["session"]
        if record.kind in opening and not closing:
            bars.append((index, index))
        elif record.kind in opening and not (record.kind == "model/request" and begun):
            begun.setdefault(owner, index)
        elif record.kind in closing and begun:
            # A request is not labelled with its session: the model does not know it.
            bars.append((begun.pop(owner if owner in begun else next(iter(begun))), index))
        elif record.kind == _ENDS_EVERYTHING:
            bars += [(start, index) for start in begun.values()]
            begun.clear()
    return [*bars, *((start, len(records) - 1) for start in begun.values())]
