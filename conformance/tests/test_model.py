"""The scripted model, seen from a plain HTTP client. The llm area shows it to real hosts."""

import http.client
import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from dsh_conformance.model import Fault, Gate, HttpError, Reply, ScriptedModel, ToolCall

pytestmark = pytest.mark.parametrize("path", ["/chat/completions", "/v1/messages"])


@pytest.fixture
def model():
    with ScriptedModel() as model:
        yield model


def post(model, path, *texts, headers=None):
    """The texts alternate between the user and the assistant."""
    roles = ["user", "assistant"] * len(texts)
    messages = [{"role": role, "content": text} for role, text in zip(roles, texts, strict=False)]
    with closing(http.client.HTTPConnection("127.0.0.1", model.port, timeout=30)) as connection:
        connection.request("POST", path, json.dumps({"messages": messages}), headers or {})
        response = connection.getresponse()
        return response.status, response.read().decode()


def test_replies_go_by_what_is_asked_not_by_arrival(model, path):
    for number in range(20):
        model.on(f"<{number}>", f"answer {number}.")
    numbers = [*reversed(range(20)), 3, 3]
    with ThreadPoolExecutor(8) as pool:
        bodies = pool.map(lambda number: post(model, path, f"ask <{number}>")[1], numbers)
        assert all(f"answer {n}." in body for n, body in zip(numbers, bodies, strict=True))


def test_the_newest_cue_and_the_steps_since_it_choose(model, path):
    model.on("old", "old answer")
    model.on("new", Reply(ToolCall("look")), "second step")
    assert "look" in post(model, path, "old", "x", "new")[1]
    assert "second step" in post(model, path, "old", "x", "new", "a call", "its result")[1]


def test_what_is_not_scripted_is_refused_and_still_seen(model, path):
    assert post(model, path, "a 标记 marker")[0] == 400
    assert model.saw("标记")
    assert not model.saw("another")


def test_a_gate_holds_one_stream_and_no_other(model, path):
    gate = Gate()
    model.on("held", Reply("before", gate, "after"))
    model.on("free", "at once")
    with ThreadPoolExecutor() as pool:
        held = pool.submit(post, model, path, "held")
        assert gate.reached.wait(30)
        assert "at once" in post(model, path, "free")[1]
        assert not held.done()
        gate.release()
        assert "after" in held.result()[1]


def test_faults(model, path):
    for fault in Fault:
        model.on(fault.name, Reply("text", fault))
    model.on("status", Reply(HttpError(429)))
    with pytest.raises(http.client.IncompleteRead):
        post(model, path, "CUT")
    assert post(model, path, "EARLY_END")[1].rstrip().splitlines()[-1].count('"text"') >= 1
    assert post(model, path, "BAD_JSON")[1].endswith("data: {not json\n\n")
    assert post(model, path, "status")[0] == 429


def test_a_key_is_checked_when_one_is_set(path):
    with ScriptedModel(api_key="right") as model:
        model.on("ask", "answer")
        assert post(model, path, "ask", headers={"x-api-key": "wrong"})[0] == 401
        assert post(model, path, "ask", headers={"authorization": "Bearer right"})[0] == 200
