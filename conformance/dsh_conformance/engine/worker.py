"""The pytest plugin of a worker: it makes a test of each job, and asks for the job when it is due."""

import pickle
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from threading import current_thread, main_thread

import msgspec
import pytest

from dsh_conformance.engine.job import Job
from dsh_conformance.system.folders import Throwaway
from dsh_conformance.system.signals import ending_on_signals

MakeJob = Callable[[int], Job | None]
"""Gives the job of that number, or None if nothing has to be played for it."""

IN_PROCESS = pytest.StashKey[tuple[list[int], MakeJob]]()
NUMBERS, CHANNEL, PLAYED = "dsh_numbers", "dsh_channel", "dsh_played"


@contextmanager
def received(number: int, config: pytest.Config) -> Iterator[Job | None]:
    given = getattr(config, "workerinput", None)
    if given is None:
        yield config.stash[IN_PROCESS][1](number)
        return
    given[CHANNEL].send(number)
    pickled, tarballs = given[CHANNEL].receive()
    job = pickle.loads(pickled)
    if not tarballs:
        yield job
        return
    # A worker on another machine shares no disk with the controller.
    with Throwaway() as folder:
        plugins = dict(job.plugins)
        for place, (role, content) in enumerate(tarballs.items()):
            (copy := folder / f"{place}.tgz").write_bytes(content)
            plugins[role] = msgspec.structs.replace(plugins[role], tarball=str(copy))
        yield replace(job, plugins=plugins)


@pytest.hookimpl(wrapper=True)
def pytest_runtestloop(session: pytest.Session) -> Iterator[None]:
    # Only a main thread can hear signals, and a remote worker may not be one.
    if not hasattr(session.config, "workerinput") or current_thread() is not main_thread():
        return (yield)
    with ending_on_signals():
        return (yield)


def pytest_generate_tests(metafunc: pytest.Metafunc) -> None:
    given = getattr(metafunc.config, "workerinput", None)
    metafunc.parametrize(
        "number", given[NUMBERS] if given else metafunc.config.stash[IN_PROCESS][0]
    )


def pytest_runtest_teardown(item: pytest.Item) -> None:
    item.user_properties.clear()  # pytest keeps every item to the end
