"""The command line. It only parses; each command imports what it needs, so --help is instant."""

import argparse
import math
import sys
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NoReturn

from dsh_conformance import __version__
from dsh_conformance.errors import Exit, HarnessError, UsageError, unexpected
from dsh_conformance.system.streams import outlast_readers

if TYPE_CHECKING:
    from dsh_conformance.report.model import Report
    from dsh_conformance.toolchain.settings import Settings

Handler = Callable[[argparse.Namespace], Exit | None]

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


def _settings(args: argparse.Namespace, *, live: bool = False) -> "Settings":
    from dsh_conformance.system.limits import Address
    from dsh_conformance.toolchain.settings import Settings

    allow = tuple(map(Address.parse, args.allow_host))
    return Settings(
        timeout=args.timeout, keep=args.keep, live=live, allow=allow, unconfined=args.unconfined
    )


def _run(args: argparse.Namespace) -> Exit:
    _require_posix()
    from dsh_conformance.commands.run import Request, run
    from dsh_conformance.engine.job import Workers

    request = Request(
        args.dsh,
        args.node,
        args.only,
        _settings(args, live=args.live),
        Workers(args.n, args.tx),
        args.subject,
        args.update_snapshots,
        args.deviations.expanduser().resolve() if args.deviations else None,
        args.manifest.expanduser().resolve() if args.manifest else None,
        args.browser,
    )
    return _conclude(run(request, args.out, args.baseline, args.repeat), args.out)


def _check(args: argparse.Namespace) -> Exit:
    _require_posix()
    from msgspec.structs import replace

    from dsh_conformance.commands.check import check
    from dsh_conformance.commands.planning import Options
    from dsh_conformance.commands.telling import tell_of_a_check
    from dsh_conformance.commands.watching import watch
    from dsh_conformance.engine.job import Workers
    from dsh_conformance.plugins.listing import Selection

    selection = Selection(args.plugins, args.list, args.shard)
    settings = replace(_settings(args), verbose=args.verbose)
    options = Options(
        settings, args.config, args.profile, not args.no_browser, args.only, args.strict
    )

    def once() -> Exit:
        report, details = check(
            selection,
            args.dsh,
            args.node,
            options,
            workers=Workers(args.n, args.tx),
            out=args.out,
            baseline=args.baseline,
        )
        tell_of_a_check(report, details, args.out, as_json=args.json)
        return report.exit_code

    return watch(selection.one_directory(), args.config, args.out, once) if args.watch else once()


def _require_posix() -> None:
    from dsh_conformance.system.platform import require_posix

    require_posix()


def _init(args: argparse.Namespace) -> None:
    from dsh_conformance.commands.init import init

    init(Path.cwd(), args.action)


def _explain(args: argparse.Namespace) -> None:
    from dsh_conformance.suites.plugin.explaining import page

    print(page(args.id), end="")


def _report(args: argparse.Namespace) -> Exit:
    from dsh_conformance.commands.report import report

    return _conclude(report(args.directories, args.out), args.out)


def _conclude(report: "Report", out: Path) -> Exit:
    from dsh_conformance.report import terminal

    terminal.show(report, out)
    return report.exit_code


def _diff(args: argparse.Namespace) -> Exit:
    from dsh_conformance.commands.diff import PAGE, diff
    from dsh_conformance.console import tell
    from dsh_conformance.report import store, summary, terminal
    from dsh_conformance.toolchain.settings import Settings

    found = diff(
        args.old,
        args.new,
        args.node,
        args.only,
        Settings(timeout=args.timeout, unconfined=args.unconfined),
        plugin=args.plugin,
        out=args.out,
    )
    if args.json:
        sys.stdout.buffer.write(store.pretty(found))
    elif found.plugins:
        terminal.show_changes(found.plugins, folded=not args.all)
        print(summary.DIFF_CONCLUSIONS[found.exit_code])
    else:
        terminal.show_comparisons(found.comparisons, folded=not args.all)
    for reason in found.unjudged:
        tell(f"Could not judge {reason}")
    if args.out:
        tell(f"Wrote {args.out / PAGE}")
    return found.exit_code


def _log(args: argparse.Namespace) -> Exit:
    from dsh_conformance.commands.log import log

    if args.dsh is None:
        return log(args.paths, as_json=args.json)
    _require_posix()
    from dsh_conformance.commands.upgrade import open_logs
    from dsh_conformance.toolchain.settings import Settings

    settings = Settings(timeout=args.timeout, unconfined=args.unconfined)
    return log(args.paths, as_json=args.json, open_all=partial(open_logs, args.dsh, settings))


def _upgrade(args: argparse.Namespace) -> Exit:
    _require_posix()
    from dsh_conformance.commands.upgrade import upgrade
    from dsh_conformance.engine.job import Workers
    from dsh_conformance.report import store, terminal
    from dsh_conformance.toolchain.settings import Settings

    found = upgrade(
        args.home,
        args.to,
        args.old,
        with_browser=not args.no_browser,
        settings=Settings(timeout=args.timeout, unconfined=args.unconfined),
        workers=Workers(args.n),
        out=args.out,
    )
    if args.json:
        sys.stdout.buffer.write(store.pretty(found))
    else:
        terminal.show_rehearsal(found)
    return found.exit_code


def _hosts(args: argparse.Namespace) -> None:
    _require_posix()
    from dsh_conformance.commands import hosts

    match args.action:
        case "list":
            hosts.list_hosts()
        case "install":
            hosts.install(args.dsh, args.node, with_browser=args.browser)
        case "prune":
            hosts.prune(everything=args.all)
        case "path":
            hosts.path(args.dsh, args.node)


def _parser() -> argparse.ArgumentParser:
    description = "Boot the real DSH against a scripted model, and say which promises hold."
    parser = _Parser(prog="dsh-conformance", description=description, epilog=_EXITS)
    parser.add_argument("--version", action="version", version=__version__)
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    def command(name: str, handler: Handler, summary: str) -> argparse.ArgumentParser:
        added = commands.add_parser(name, help=summary, description=summary, epilog=_EXITS)
        added.set_defaults(handler=handler)
        return added

    run = command("run", _run, "judge DSH versions on Node versions")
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

    check = command("check", _check, "find out whether plugins work on these hosts")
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

    explain = command("explain", _explain, "say what a rule of check finds, and how to mend it")
    explain.add_argument("id", metavar="ID", help="such as api.events-exist")

    upgrade = command("upgrade", _upgrade, "rehearse an upgrade of DSH on a copy of your home")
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

    init = command("init", _init, "write a config file and a GitHub workflow for this plugin")
    init.add_argument(
        "--action", metavar="OWNER/REPO@REF", help="where the workflow gets the Action"
    )

    diff = command("diff", _diff, "say what changed for plugins between two hosts or reports")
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

    report = command("report", _report, "merge reports, judge their traces again, and render")
    report.add_argument("directories", nargs="+", type=Path, metavar="DIR")
    report.add_argument("--out", type=Path, required=True, metavar="DIR")

    log = command("log", _log, "say whether the host will load these session logs")
    log.add_argument("paths", nargs="+", type=Path, metavar="PATH", help="a file, folder or home")
    log.add_argument("--json", action="store_true", help="print the verdicts as JSON")
    log.add_argument("--dsh", metavar="SPEC", help="have this host open copies of them")
    _add_timeout(log)
    _add_unconfined(log)

    hosts = command("hosts", _hosts, "manage the cache of DSH and Node")
    actions = hosts.add_subparsers(required=True, dest="action", metavar="ACTION")
    actions.add_parser("list", help="show what is pinned and what is installed")
    install = actions.add_parser("install", help="install these, or all that run needs")
    _add_specs(install)
    install.add_argument("--browser", action="store_true", help="what it takes to open a page")
    prune = actions.add_parser("prune", help="remove what is not pinned")
    prune.add_argument("--all", action="store_true", help="remove what is pinned too")
    _add_specs(actions.add_parser("path", help="install one if need be, and print where it is"))
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    outlast_readers()
    try:
        args = _parser().parse_args(argv)
        from dsh_conformance.system.signals import ending_on_signals

        with ending_on_signals():
            return args.handler(args) or Exit.OK
    except KeyboardInterrupt:
        return _fail("interrupted", Exit.UNJUDGED)
    except HarnessError as error:
        return _fail(str(error), error.exit_code)
    except OSError as error:
        return _fail(str(error), Exit.UNJUDGED)
    except Exception as error:  # exit 1 would say that the host or the plugin is broken
        return _fail(unexpected(error), Exit.UNJUDGED)


def _fail(message: str, code: Exit) -> Exit:
    from dsh_conformance.console import tell

    tell(f"dsh-conformance: {message}")
    return code
