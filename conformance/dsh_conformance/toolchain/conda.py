"""Fetches a package from conda-forge. Run as a program, so that a deadline or Ctrl-C can end it.

conda.py SPEC                prints the newest version that matches, if any
conda.py SPEC DRAFT FINAL    installs into DRAFT, for use at FINAL

Its downloads go to the working directory, so that no two processes share any.
DSH_CONFORMANCE_CHANNEL is the URL of a mirror, for use unless pixi's settings name one.
"""

import asyncio
import os
import sys
from pathlib import Path

import rattler
from rattler.exceptions import SolverError


async def _main(spec: str, draft: str | None = None, final: str = "") -> None:
    config = rattler.Config.load_from_default_locations("pixi")
    client = rattler.Client.from_config(config)
    channel = rattler.Channel("conda-forge")
    mirror = os.environ.get("DSH_CONFORMANCE_CHANNEL")
    if mirror and not channel.base_url.startswith(tuple(config.mirrors)):
        channel = rattler.Channel(mirror)
    try:
        records = await rattler.solve(
            [channel],
            [spec],
            gateway=rattler.Gateway(cache_dir=Path("repodata").resolve(), client=client),
            virtual_packages=rattler.VirtualPackage.detect(),
        )
    except SolverError:
        if draft is None:
            return
        raise
    if draft is None:
        print(
            next(record.version for record in records if record.name.normalized == spec.split()[0])
        )
        return
    await rattler.install(
        records,
        draft,
        alternative_target_prefix=final,
        cache_dir=Path("packages").resolve(),
        client=client,
        show_progress=False,
    )


if __name__ == "__main__":
    asyncio.run(_main(*sys.argv[1:]))
    # rattler's threads can crash the interpreter as it shuts down, after the work is done.
    sys.stdout.flush()
    os._exit(0)
