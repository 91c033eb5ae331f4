"""Hypothesis's tapes. Run this file to rewrite those that the `tape` area ships with."""

from hypothesis import HealthCheck, Phase, given, seed, settings
from hypothesis import strategies as st

from dsh_conformance.suites.host.tape.agreement import GENERATED
from dsh_conformance.suites.host.tape.recipes import EVENT_FAULTS, FILE_FAULTS, VALUES
from dsh_conformance.suites.host.tape.sequences import SEQUENCES

SHIPPED, SHIPPED_SEED = 200, 1


def _fault(names, *bounds):
    # sampled_from spreads evenly, where integers would crowd at the first event and field.
    numbers = (st.sampled_from(range(bound)) for bound in bounds)
    return st.tuples(st.sampled_from(names), *numbers).map(lambda parts: ":".join(map(str, parts)))


stories = st.lists(st.sampled_from(list(SEQUENCES)), min_size=1, max_size=3)
_event_fault = _fault([*EVENT_FAULTS, "set", "set", "unset"], 60, 60, len(VALUES))
_faults = st.one_of(
    st.tuples(_event_fault),
    st.lists(_event_fault, max_size=2),
    st.tuples(_event_fault, _fault(["stop"], 60, 1, 1)),
    st.tuples(_fault(list(FILE_FAULTS), 1500, 8)),
)
recipes = st.tuples(stories, _faults).map(lambda parts: " ".join([*parts[0], *parts[1]]))


def generate(count, seed_value):
    found = {}

    @seed(seed_value)
    @settings(
        max_examples=count * 5,
        database=None,
        derandomize=False,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    @given(recipes)
    def collect(recipe):
        found[recipe] = None

    collect()
    # Hypothesis follows an example with variations of it, so neighbours are much alike.
    return list(found)[:: max(1, len(found) // count)][:count]


if __name__ == "__main__":
    lines = ["# Written by conformance/tests/generated_tapes.py.", *generate(SHIPPED, SHIPPED_SEED)]
    GENERATED.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")
