"""The commands and their options."""

import argparse
import math
from pathlib import Path
from typing import NoReturn

from dsh_conformance import __version__
from dsh_conformance.errors import UsageError

_DSH_HELP = "a version, npm:VERSION, pypi:VERSION, latest, next, alpha, npm:TAG, all, or the path of a build"
_NODE_HELP = "a version or its prefix, a path to a binary, or bundled"
_PLUGIN_HELP = "a directory, tarball, npm spec or git URL"
_EXITS = "exit codes: 0 as expected, 1 something is broken, 2 bad usage, 3 could not judge"


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UsageError(f"{message} (see {self.prog} --help)")


def _worker_count(text: str) -> int | None:
    if text != "auto" and not text.isdecimal():
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number or 'auto'")
    return None if text == "auto" else int(text)


def count(text: str) -> int:
    if not 1 <= int(text) <= 1000:
        raise argparse.ArgumentTypeError(f"{text!r} is not from 1 to 1000")
    return int(text)


def shard(text: str) -> tuple[int, int]:
    number, total = map(int, text.split("/"))
    if not 1 <= number <= total:
        raise argparse.ArgumentTypeError(f"{text!r} is not such as 2/20")
    return number, total


def seconds(text: str) -> float:
    if not (math.isfinite(number := float(text)) and 0 < number <= 86400):
        raise argparse.ArgumentTypeError(f"{text!r} is not above 0 and at most 86400")
    return number


def _add_specs(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--dsh", action="append", default=[], metavar="SPEC", help=_DSH_HELP)
    parser.add_argument("--node", action="append", default=[], metavar="SPEC", help=_NODE_HELP)


def _add_timeout(parser: argparse.ArgumentParser) -> None:
    summary = "of each wait (%(default)s)"
    parser.add_argument("--timeout", type=seconds, default=30, metavar="SECONDS", help=summary)


def _add_only(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--only", action="append", default=[], metavar="AREA|ID", help="just these")


def _add_launch_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    _add_specs(parser)
    add("--out", type=Path, default=Path("reports/latest"), metavar="DIR", help="(%(default)s)")
    add("-n", type=_worker_count, metavar="N", help="cells to run at once (one for each core)")
    add("--tx", action="append", default=[], metavar="SPEC", help="a remote worker")
    add("--keep", action="store_true", help="keep the throwaway homes")
    _add_timeout(parser)
    add(
        "--allow-host",
        action="append",
        default=[],
        metavar="HOST[:PORT]",
        help="let the host connect to this address",
    )
    _add_unconfined(parser)


def _add_unconfined(parser: argparse.ArgumentParser) -> None:
    summary = "run hosts, plugins and builds with your own rights"
    parser.add_argument("--unconfined", action="store_true", help=summary)


def parser_of_the_tool() -> argparse.ArgumentParser:
    description = "Boot the real DSH against a scripted model, and say which promises hold."
    parser = _Parser(prog="dsh-conformance", description=description, epilog=_EXITS)
    parser.add_argument("--version", action="version", version=__version__)
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    def command(name: str, summary: str) -> argparse.ArgumentParser:
        added = commands.add_parser(name, help=summary, description=summary, epilog=_EXITS)
        added.set_defaults(command=name)
        return added

    run = command("run", "judge DSH versions on Node versions")
    _add_launch_options(run)
    _add_only(run)
    run.add_argument("--repeat", type=count, default=1, metavar="N", help="and report what varies")
    run.add_argument("--baseline", type=Path, metavar="DIR", help="fail on any regression from it")
    run.add_argument("--subject", metavar="PLUGIN", help="the memory plugin to judge, as for check")
    run.add_argument("--manifest", type=Path, metavar="FILE", help="(PLUGIN/dsh-memory.toml)")
    run.add_argument("--deviations", type=Path, metavar="FILE", help="a fork's base and own faults")
    run.add_argument("--browser", action="store_true", help="also judge the web UI, in a browser")
    run.add_argument("--live", action="store_true", help="use the model of your DEEPSEEK_API_KEY")
    run.add_argument("--update-snapshots", action="store_true", help=argparse.SUPPRESS)

    check = command("check", "find out whether plugins work on these hosts")
    check.add_argument("plugins", nargs="*", metavar="PLUGIN", help=_PLUGIN_HELP)
    check.add_argument(
        "--list", type=Path, action="append", default=[], metavar="FILE", help="one on each line"
    )
    check.add_argument("--shard", type=shard, metavar="K/N", help="the Kth of every N plugins")
    check.add_argument("--baseline", type=Path, metavar="DIR", help="fail only on regressions")
    _add_launch_options(check)
    check.add_argument("--config", type=Path, metavar="FILE", help="(PLUGIN/dsh-conformance.toml)")
    check.add_argument("--profile", choices=("headless", "web"), help="check only in this one")
    _add_only(check)
    check.add_argument("--strict", action="store_true", help="fail on a warning too")
    check.add_argument(
        "--json", action="store_true", help="print the report, with details, as JSON"
    )
    check.add_argument("--verbose", action="store_true", help="show what the host prints")
    check.add_argument("--watch", action="store_true", help="check again when a file changes")
    check.add_argument("--no-browser", action="store_true", help="judge only the server half")

    explain = command("explain", "say what a rule of check finds, and how to mend it")
    explain.add_argument("id", metavar="ID", help="such as api.events-exist")

    upgrade = command("upgrade", "rehearse an upgrade of DSH on a copy of your home")
    add = upgrade.add_argument
    add("home", nargs="?", type=Path, metavar="DSH_HOME", help="($DSH_HOME, or ~/.dsh)")
    add("--to", required=True, metavar="SPEC", help="the new DSH, such as latest")
    add("--from", dest="old", metavar="SPEC", help="the DSH that you have (found from the home)")
    add("--json", action="store_true", help="print the answers as JSON")
    add("--out", type=Path, metavar="DIR", help="write upgrade.json there")
    add("--no-browser", action="store_true", help="do not open the web UI")
    add("-n", type=_worker_count, metavar="N", help="hosts to run at once (one for each core)")
    _add_timeout(upgrade)
    _add_unconfined(upgrade)

    init = command("init", "write a config file and a GitHub workflow for this plugin")
    init.add_argument(
        "--action", metavar="OWNER/REPO@REF", help="where the workflow gets the Action"
    )

    diff = command("diff", "say what changed for plugins between two hosts or reports")
    for side in ("old", "new"):
        diff.add_argument(side, metavar=side.upper(), help="a DSH spec or a report directory")
    diff.add_argument("--json", action="store_true", help="print everything, as JSON")
    diff.add_argument("--all", action="store_true", help="print everything, unfolded")
    diff.add_argument("--plugin", metavar="PLUGIN", help="show only what this plugin uses")
    diff.add_argument("--out", type=Path, metavar="DIR", help="write diff.html there")
    diff.add_argument("--node", action="append", default=[], metavar="SPEC", help=_NODE_HELP)
    _add_only(diff)
    _add_timeout(diff)
    _add_unconfined(diff)

    report = command("report", "merge reports, judge their traces again, and render")
    report.add_argument("directories", nargs="+", type=Path, metavar="DIR")
    report.add_argument("--out", type=Path, required=True, metavar="DIR")

    log = command("log", "say whether the host will load these session logs")
    log.add_argument("paths", nargs="+", type=Path, metavar="PATH", help="a file, folder or home")
    log.add_argument("--json", action="store_true", help="print the verdicts as JSON")
    log.add_argument("--dsh", metavar="SPEC", help="have this host open copies of them")
    _add_timeout(log)
    _add_unconfined(log)

    hosts = command("hosts", "manage the cache of DSH and Node")
    actions = hosts.add_subparsers(required=True, dest="action", metavar="ACTION")
    actions.add_parser("list", help="show what is pinned and what is installed")
    install = actions.add_parser("install", help="install these, or all that run needs")
    _add_specs(install)
    install.add_argument("--browser", action="store_true", help="what it takes to open a page")
    prune = actions.add_parser("prune", help="remove what is not pinned")
    prune.add_argument("--all", action="store_true", help="remove what is pinned too")
    _add_specs(actions.add_parser("path", help="install one if need be, and print where it is"))
    return parser
