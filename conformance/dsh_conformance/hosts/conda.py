"""Fetches Node from conda-forge. Run as a program, so that a deadline or Ctrl-C can end it.

conda.py CACHE PREFIX                 prints the newest version with that prefix, if any
conda.py CACHE VERSION DRAFT FINAL    installs into DRAFT, for use at FINAL
"""

import asyncio
import sys
from pathlib import Path

import rattler
from rattler.exceptions import SolverError


async def _main(cache: Path, version: str, draft: str | None = None, final: str = "") -> None:
    client = rattler.Client.from_config(rattler.Config.load_from_default_locations("pixi"))
    try:
        records = await rattler.solve(
            ["conda-forge"],
            [f"nodejs ={version}"],
            gateway=rattler.Gateway(cache_dir=cache, client=client),
            virtual_packages=rattler.VirtualPackage.detect(),
        )
    except SolverError:
        if draft is None:
            return
        raise
    if draft is None:
        print(next(record.version for record in records if record.name.normalized == "nodejs"))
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
    asyncio.run(_main(Path(sys.argv[1]), *sys.argv[2:]))
