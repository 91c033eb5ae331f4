import asyncio
import os
import subprocess
import sys

from dsh_conformance.toolchain import cache

PREFIX = cache.scratch("actionlint")


def lint(repository):
    if not (PREFIX / "bin/actionlint").exists():
        subprocess.run([sys.executable, "-P", __file__], check=True)
    argv = [PREFIX / "bin/actionlint", *sorted(repository.glob(".github/workflows/*.yml"))]
    argv += repository.glob("docs/examples/*.yml")
    return subprocess.run(argv, cwd=repository, capture_output=True, text=True)


async def install():
    import rattler

    virtual = rattler.VirtualPackage.detect()
    gateway = rattler.Gateway(cache_dir=cache.scratch("conda"))
    records = await rattler.solve(
        ["conda-forge"], ["actionlint"], gateway, virtual_packages=virtual
    )
    await rattler.install(records, PREFIX, cache_dir=cache.scratch("conda"), show_progress=False)


if __name__ == "__main__":
    asyncio.run(install())
    os._exit(0)  # as in hosts/conda.py
