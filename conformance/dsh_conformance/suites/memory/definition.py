from dsh_conformance.engine.area import Area
from dsh_conformance.engine.assertions import given
from dsh_conformance.protocol.trace import Record, Trace

area = Area(
    "memory",
    "A [memory plugin](memory.md), seen from outside: the reference one, or `--subject`.",
    snapshot_kinds=("memory/",),
    about="reference-plugin",
    takes_subject=True,
)


def found(trace: Trace, fact: str = "fact", when: str = "settled") -> Record:
    return given(trace, "memory/found", fact=fact, when=when)
