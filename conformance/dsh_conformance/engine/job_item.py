"""A job as pytest sees it. What it recorded travels back as a property of the test's report."""

import msgspec
import pytest

from dsh_conformance.engine.job import play
from dsh_conformance.engine.worker import PLAYED, received


def test_job(number: int, request: pytest.FixtureRequest) -> None:
    with received(number, request.config) as job:
        played = play(job) if job else None
    request.node.user_properties.append((PLAYED, msgspec.msgpack.encode((number, played))))
