"""The command line. Each command imports what it needs, so --help is instant."""

import argparse
import sys
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from dsh_conformance.arguments import parser_of_the_tool
from dsh_conformance.errors import Exit, HarnessError, unexpected
from dsh_conformance.system.streams import outlast_readers

if TYPE_CHECKING:
    from dsh_conformance.report.model import Report
    from dsh_conformance.toolchain.settings import Settings

Handler = Callable[[argparse.Namespace], Exit | None]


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


_HANDLERS: dict[str, Handler] = {
    "run": _run,
    "check": _check,
    "explain": _explain,
    "upgrade": _upgrade,
    "init": _init,
    "diff": _diff,
    "report": _report,
    "log": _log,
    "hosts": _hosts,
}


def main(argv: Sequence[str] | None = None) -> int:
    outlast_readers()
    try:
        args = parser_of_the_tool().parse_args(argv)
        from dsh_conformance.system.signals import ending_on_signals

        with ending_on_signals():
            return _HANDLERS[args.command](args) or Exit.OK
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
