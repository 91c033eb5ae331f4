"""``dsh-conformance hosts ...``"""

from collections.abc import Sequence

from dsh_conformance.errors import UsageError
from dsh_conformance.redaction import Redactor
from dsh_conformance.toolchain import browser, cache
from dsh_conformance.versions import known


def list_hosts() -> None:
    installed = {(kind, entry.name) for kind in cache.KINDS for entry in cache.entries(kind)}
    pinned = _pinned()
    print(f"Cache: {Redactor().line(str(cache.root()))}")
    for kind, name in sorted(installed | pinned):
        spec = name.replace("-", ":", 1) if kind == "dsh" else name
        state = "installed" if (kind, name) in installed else "not installed"
        pin = "pinned" if (kind, name) in pinned else ""
        print(f"{kind:<5} {spec:<20} {state:<14} {pin}".rstrip())


def install(dsh_specs: Sequence[str], node_specs: Sequence[str], *, with_browser: bool) -> None:
    """With no spec at all, everything that a default run needs."""
    from dsh_conformance.toolchain import npm, specs

    if with_browser:
        print(f"The browser {browser.install().name} is ready")
    everything = not dsh_specs and not node_specs and not with_browser
    dshs = specs.parse_dsh(dsh_specs) if dsh_specs or everything else []
    nodes = specs.parse_nodes(node_specs) if node_specs or everything else []
    for dsh in (spec.install() for spec in dshs):
        npm.install_pnpm(npm.pnpm_of(dsh))
        print(f"DSH {dsh.version} is ready")
    for node in nodes:
        if node.version != specs.BUNDLED:
            print(f"Node {node.install().version} is ready")
    if dshs:
        npm.install_pnpm()


def path(dsh_specs: Sequence[str], node_specs: Sequence[str]) -> None:
    from dsh_conformance.toolchain import specs

    dshs = specs.parse_dsh(dsh_specs) if dsh_specs else []
    node = specs.parse_nodes(node_specs)[0] if node_specs else None
    needs_dsh = node is None or node.version == specs.BUNDLED
    if len(node_specs) > 1 or len(dshs) != needs_dsh:
        raise UsageError("hosts path takes one --dsh, one --node, or --dsh with --node bundled")
    dsh = dshs[0].install() if dshs else None
    if node:
        print(node.install(dsh).binary)
    elif dsh:
        print(dsh.tree)


def prune(*, everything: bool) -> None:
    kept = set() if everything else _pinned()
    for kind in cache.KINDS:
        for entry in cache.entries(kind):
            if (kind, entry.name) not in kept:
                cache.remove(entry)
                print(f"Removed {kind} {entry.name}")
    cache.remove_leftovers()


def _pinned() -> set[tuple[str, str]]:
    return {
        *(("dsh", f"{source}-{version}") for version, source in known().dsh.items()),
        *(("node", version) for version in known().nodes.values()),
        *(
            ("tools", name)
            for name in browser.cache_names()
            if (cache.root() / "tools" / name).exists()
        ),
        ("pnpm", known().pnpm),
        ("pnpm", known().plugin_pnpm),
    }
