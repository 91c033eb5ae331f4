"""The pytest plugin of a worker: it receives the jobs, and makes a test of each."""

import pickle
from collections.abc import Iterator
from dataclasses import replace
from threading import current_thread, main_thread

import msgspec
import pytest

from dsh_conformance.engine.job import Job
from dsh_conformance.system.folders import Throwaway
from dsh_conformance.system.signals import ending_on_signals

JOBS = pytest.StashKey[list[Job]]()
PICKLED_JOBS, TARBALLS, PLAYED = "dsh_jobs", "dsh_tarballs", "dsh_played"


def pytest_configure(config: pytest.Config) -> None:
    if given := getattr(config, "workerinput", None):
        jobs = pickle.loads(given[PICKLED_JOBS])
        config.stash[JOBS] = _with_local_tarballs(jobs, given[TARBALLS], config)


def _with_local_tarballs(
    jobs: list[Job], sent: dict[str, bytes], config: pytest.Config
) -> list[Job]:
    """A worker on another machine shares no disk with the controller."""
    if not sent:
        return jobs
    folder = Throwaway()
    config.add_cleanup(folder.remove)
    local: dict[str | None, str] = {}
    for number, (path, content) in enumerate(sent.items()):
        (copy := folder.path / f"{number}.tgz").write_bytes(content)
        local[path] = str(copy)

    def moved(job: Job) -> Job:
        plugins = {
            role: msgspec.structs.replace(plugin, tarball=local.get(plugin.tarball))
            for role, plugin in job.plugins.items()
        }
        return replace(job, plugins=plugins)

    return list(map(moved, jobs))


@pytest.hookimpl(wrapper=True)
def pytest_runtestloop(session: pytest.Session) -> Iterator[None]:
    # Only a main thread can hear signals, and a remote worker may not be one.
    if not hasattr(session.config, "workerinput") or current_thread() is not main_thread():
        return (yield)
    with ending_on_signals():
        return (yield)


def pytest_generate_tests(metafunc: pytest.Metafunc) -> None:
    metafunc.parametrize("job", metafunc.config.stash[JOBS])
