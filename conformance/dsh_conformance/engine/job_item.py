"""A job as pytest sees it. What it recorded travels back as a property of the test's report."""

import msgspec
import pytest

from dsh_conformance.engine.job import Job, play
from dsh_conformance.engine.worker import PLAYED


def test_job(job: Job, request: pytest.FixtureRequest) -> None:
    request.node.user_properties.append((PLAYED, msgspec.msgpack.encode(play(job))))
