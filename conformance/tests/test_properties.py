"""Redaction, normalisation and the trace format, on generated input."""

import json
import string
import unicodedata
from pathlib import Path
from urllib.parse import quote

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dsh_conformance.errors import UsageError
from dsh_conformance.protocol import trace
from dsh_conformance.protocol.normalise import normalise
from dsh_conformance.protocol.trace import Record, Trace
from dsh_conformance.redaction import MAX_LENGTH, Redactor

names = st.text(string.ascii_lowercase, min_size=1, max_size=8)
values = st.recursive(
    st.none() | st.booleans() | st.integers(-(2**53), 2**53) | st.text(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(names, inner, max_size=3),
    max_leaves=5,
)
fields = st.dictionaries(names, values, max_size=3)
records = st.lists(
    st.builds(Record, st.integers(0, 99), st.integers(0, 10**6), names, fields), max_size=5
)
traces = st.dictionaries(st.text(), records.map(tuple), max_size=3).map(
    lambda by_name: {name: Trace(name, records) for name, records in by_name.items()}
)
secrets = st.text('abc 密"\\/%', min_size=4, max_size=20).map(lambda text: f"CANARY{text}CANARY")


@given(st.text(max_size=400), secrets, st.text(), st.sampled_from([str, json.dumps, quote]))
def test_a_secret_never_survives_however_it_is_spelled_or_cut(before, secret, after, spell):
    redactor = Redactor()
    redactor.hide(secret)
    for padding in (before, "x" * (MAX_LENGTH - 8)):
        assert "CANARY" not in redactor.text(padding + spell(secret) + after)


@given(st.text(max_size=600))
def test_redacted_text_is_one_short_printable_line(text):
    redacted = Redactor().text(text)
    assert len(redacted) <= MAX_LENGTH
    assert not any(unicodedata.category(c) in ("Cc", "Zl", "Zp") for c in redacted)


@given(names)
def test_the_home_becomes_a_tilde(name):
    assert Redactor().text(f"open {Path.home()}/{name}") == f"open ~/{name}"


@pytest.mark.parametrize(
    "text",
    [
        "key sk-CANARY0123456789",
        "Authorization: Bearer CANARY.0123",
        "authorization: Basic CANARY==",
        "http://127.0.0.1:1/?token=CANARY&x=1",
        '{"api_key": "CANARY two"}',
        "https://user:CANARY@localhost/",
        "Your api key: ****CANARY is invalid",
    ],
)
def test_what_looks_like_a_credential_is_removed(text):
    assert "CANARY" not in Redactor().text(text)


@given(traces)
def test_traces_round_trip(by_name):
    assert trace.decode(trace.encode(by_name.values())) == by_name


@given(traces, st.data())
def test_a_file_cut_at_any_byte_is_refused(by_name, data):
    whole = trace.encode(by_name.values())
    with pytest.raises(UsageError, match="damaged"):
        trace.decode(whole[: data.draw(st.integers(0, len(whole) - 1))])


def in_session(session, kinds, **volatile):
    return [Record(0, 0, f"event:{kind}", {"session": session, **volatile}) for kind in kinds]


@given(st.lists(names), st.lists(names), st.integers(), st.text(), st.randoms())
def test_normalising_ignores_ids_wording_and_how_sessions_interleave(one, two, seq, text, random):
    plain = Trace("s", (*in_session("a", one), *in_session("b", two)))
    lanes = [in_session("a", one, seq=seq, callId=text), in_session("b", two, error=text)]
    picks = random.sample([0] * len(one) + [1] * len(two), len(one) + len(two))
    mixed = Trace("s", tuple(lanes[pick].pop(0) for pick in picks))
    assert normalise([mixed]) == normalise([plain])


@given(st.lists(names, min_size=2, unique=True))
def test_normalising_keeps_the_order_within_a_session(kinds):
    forwards, backwards = (Trace("s", tuple(in_session("a", k))) for k in (kinds, kinds[::-1]))
    assert normalise([forwards]) != normalise([backwards])
