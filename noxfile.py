"""The project's checks. CI runs ``nox`` alone, and then ``nox -s samples``."""

import os
from pathlib import Path

import nox

nox.options.sessions = ["lint", "types", "tests", "gate"]
nox.options.reuse_venv = "yes"
nox.options.default_venv_backend = "venv"

PROJECT = nox.project.load_toml("pyproject.toml")
KNOWN = nox.project.load_toml("conformance/dsh_conformance/known.toml")
IN_PARALLEL = ["-n", "2", "--dist", "worksteal"]


def _install(session: nox.Session, *groups: str) -> None:
    session.install("--quiet", "-e", ".", *nox.project.dependency_groups(PROJECT, *groups))


def _tool_node(session: nox.Session) -> Path:
    """The tool's own Node, so the machine needs none."""
    command = ["dsh-conformance", "hosts", "path", "--node", KNOWN["tool_node"]]
    return Path(str(session.run(*command, silent=True, stderr=None)).strip())


def _javascript_tool(session: nox.Session, *command: str) -> None:
    directory = _tool_node(session).parent
    env = {"PATH": f"{directory}{os.pathsep}{os.environ['PATH']}"}
    npm = str(directory / "npm")
    session.run(npm, "install", "--no-package-lock", "--silent", env=env, external=True)
    session.run(npm, "exec", "--no", "--", *command, env=env, external=True)


@nox.session
def lint(session: nox.Session) -> None:
    """ruff and Biome, on all code."""
    _install(session, "lint")
    session.run("ruff", "check")
    session.run("ruff", "format", "--check")
    _javascript_tool(session, "biome", "ci", "--error-on-warnings")


@nox.session
def types(session: nox.Session) -> None:
    """mypy --strict and tsc, on the source."""
    _install(session, "types")
    session.run("mypy")
    _javascript_tool(session, "tsc")
    _javascript_tool(session, "tsc", "--project", "probes/page")


@nox.session
def tests(session: nox.Session) -> None:
    """The harness's own tests, many of them on real hosts."""
    _install(session, "tests")
    chosen = "not samples and not sweep and not steady"
    session.run("pytest", "-m", chosen, *(session.posargs or IN_PARALLEL))


@nox.session
def samples(session: nox.Session) -> None:
    """Every fixture plugin, variant and broken host on one DSH, and other slow cases."""
    _install(session, "tests")
    session.run("pytest", "-m", "samples", *(session.posargs or IN_PARALLEL))


@nox.session
def gate(session: nox.Session) -> None:
    """The default hosts, from a built wheel in an empty directory. `tests` runs them on Node 22."""
    session.install("--quiet", ".")
    out = Path("reports/latest").resolve()
    with session.chdir(session.create_tmp()):
        session.run(
            "dsh-conformance", "run", "--out", str(out), *(session.posargs or ["--node", "25"])
        )


@nox.session
@nox.parametrize("node", [*KNOWN["nodes"], "bundled"], ids=[*KNOWN["nodes"], "bundled"])
def matrix(session: nox.Session, node: str) -> None:
    """Every known DSH on one Node."""
    _install(session)
    session.run(
        "dsh-conformance", "run", "--browser", "--dsh", "all", "--node", node, *session.posargs
    )


@nox.session
def sweep(session: nox.Session) -> None:
    """The tests that are too slow for CI."""
    _install(session, "tests")
    session.run("pytest", "-m", "sweep", *(session.posargs or IN_PARALLEL))


@nox.session
def steady(session: nox.Session) -> None:
    """Twenty runs of a whole cell, and ten checks of a browser half, while both cores are kept busy."""
    _install(session, "tests")
    session.run("pytest", "-m", "steady")


@nox.session
def snapshots(session: nox.Session) -> None:
    """Store new snapshots: of every known DSH, or of those given with --dsh after --.

    It also reads from every known DSH which names it has.
    """
    _install(session)
    chosen = session.posargs or ["--dsh", "all"]
    session.run(
        "dsh-conformance", "run", "--update-snapshots", "--node", KNOWN["tool_node"], *chosen
    )
    session.run("python", "conformance/scripts/name_history.py")


@nox.session
def evidence(session: nox.Session) -> None:
    """Write reports/matrix: every known DSH on every default Node."""
    _install(session)
    session.run("dsh-conformance", "run", "--browser", "--dsh", "all", "--out", "reports/matrix")
    session.notify("docs")


@nox.session
def docs(session: nox.Session) -> None:
    """Write the pages and declarations that are generated from the code."""
    _install(session)
    session.run("python", "conformance/scripts/generate.py")


@nox.session
def benchmark(session: nox.Session) -> None:
    """Time the commands, in bare turns."""
    _install(session)
    session.run("python", "conformance/benchmarks/commands.py", *session.posargs)
    if not session.posargs:
        for script in ("scaling", "session_logs", "many_plugins"):
            session.run("python", f"conformance/benchmarks/{script}.py")
        search = "conformance/benchmarks/memory-search.mjs"
        session.run(str(_tool_node(session)), "--no-warnings", search, external=True)
