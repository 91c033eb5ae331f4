"""The areas about the API that plugins use."""

import pytest
from hypothesis import find, given, settings
from hypothesis import strategies as st

from dsh_conformance.launch.boot import start
from dsh_conformance.launch.testbed import open_testbed
from dsh_conformance.suites.api import models
from dsh_conformance.suites.host.web import WebHost
from dsh_conformance.suites.run.catalog import AREAS, CONTRACTS
from dsh_conformance.toolchain.settings import Settings
from support import breaks, simulated
from support.command import NEWEST
from support.edits import at, change, edited
from support.hosts import real_cell
from support.judging import verdict_of

API_AREAS = [area.name for area in AREAS if not (area.snapshot_kinds or area.is_optional)]


def programs(model, length):
    return st.lists(st.sampled_from(model.steps), max_size=length)


def disagreement(host, model, steps):
    request = model.request(steps)
    return model.disagreement(request.steps, host.call(request)["answers"])


@pytest.fixture(scope="module")
def web_host():
    with open_testbed(real_cell(), Settings(), "test") as bed:
        yield WebHost(bed).host


@pytest.mark.parametrize(
    ("model", "examples", "length"),
    [
        (models.LISTENERS, 50, 20),
        (models.SERVICES, 50, 20),
        (models.ROUTES, 30, 40),
        pytest.param(models.SETTINGS, 15, 5, marks=pytest.mark.sweep),
    ],
    ids=lambda value: getattr(value, "name", None),
)
def test_the_host_agrees_with_the_model(web_host, model, examples, length):
    @settings(max_examples=examples)
    @given(programs(model, length))
    def agrees(steps):
        assert disagreement(web_host, model, steps) is None

    agrees()


@pytest.mark.sweep
def test_a_disagreement_is_shrunk_to_its_shortest_program(host_copy):
    broken = breaks.BREAKS["lifecycle/listeners-agree-with-the-model"]
    host_copy.replace(broken.package, broken.old, broken.new)
    with open_testbed(real_cell(str(host_copy)), Settings(), "test") as bed:
        host, model = start(bed), models.LISTENERS
        shortest = find(programs(model, 20), lambda steps: bool(disagreement(host, model, steps)))
    assert [step.split()[0] for step in shortest] == ["load", "prepend"]


def test_a_failure_names_the_fact_and_the_form(recorded):
    contract, traces = CONTRACTS["tools.deny-keeps-the-body-from-running"], recorded[NEWEST]
    (name,) = contract.traces
    in_a_child = at("experiment/end", form="child-session")

    def verdict_with(**facts):
        usual = {"isError": True, "told": ["reason"], "ran": 0}
        return verdict_of(
            contract, {name: edited(traces[name], change(in_a_child, facts=usual | facts))}
        )

    assert verdict_with(ran=1).message == "ran is 1, not 0 (only as child-session)"
    assert verdict_with(ran=False).verdict == "fail"
    assert verdict_with(more="a fact that no contract names").verdict == "pass"


@pytest.mark.sweep
def test_rewording_new_fields_and_refactoring_fail_nothing(cli, host_copy):
    host_copy.replace_everywhere(r"""(new \w*Error\()(["`])(?=[a-z]+ [a-z]+ )""", r"\1\2Reworded: ")
    host_copy.replace("dsh-tools", "text: `Error: ${", "text: `It went wrong. ${")
    host_copy.replace("dsh-tools", "isError: true,", "isError: true, retryable: false,")
    host_copy.replace("dsh-tools", "this.guardReason(", "this.whyGuarded(")
    host_copy.replace("dsh-tools", "\tguardReason(exec) {\n\t\tconst", "\twhyGuarded(exec) { const")
    host_copy.replace("dsh-commands", "return Object.freeze({", "return Object.freeze({ at: 0,")
    host_copy.replace(
        "dsh-commands", "new TypeError(", "new (class extends Error { code = 'NEW' })("
    )
    host_copy.replace("dsh-credentials-local", 'source: "file"', 'source: "file", age: 0')
    host_copy.replace("dsh-fs-local", "type: entry.type,", "type: entry.type, hidden: false,")
    slow = "await new Promise((resolve) => setTimeout(resolve, 20));"
    simulated.prepend(host_copy, "dsh-tools", "async dispatchScheduledExecution(exec) {", slow)
    simulated.prepend(host_copy, "dsh-system-prompt", "async assemble(context = {}) {", slow)
    only = [word for area in API_AREAS for word in ("--only", area)]
    outcome = cli("run", "--dsh", host_copy, "--node", "22.22", *only)
    assert outcome.code == 0, outcome.stdout
