from collections.abc import Iterator

from dsh_conformance.engine.rule import (
    FAIL,
    WARN,
    Finding,
    NotApplicable,
    fail_if,
)
from dsh_conformance.suites.plugin import names, needs
from dsh_conformance.suites.plugin.evidence import PluginEvidence
from dsh_conformance.suites.plugin.rules.declare import rule
from dsh_conformance.suites.plugin.rules.load import HOST_ROWS_WAIT
from dsh_conformance.suites.plugin.sensors import Sensor

# They hold no state and define no service, so two copies do no harm.
_LIBRARIES = {"@deepseek-ai/schemastery", "@deepseek-ai/cosmokit"}


@rule("package", trace=names.INSTALL)
def installs(seen: PluginEvidence) -> Iterator[Finding]:
    """`dsh plugin add` installs the packed plugin."""
    for failed in seen.trace(names.INSTALL).all("install/failed"):
        if seen.packed["patchProblem"] and "overlay" in failed["error"]:
            raise NotApplicable("the host cannot read its bundle patch")
        if seen.packed["bom"]:
            cause = f"package.json starts with a byte order mark (BOM): {failed['error']}"
            yield Finding(FAIL, cause, "Save package.json as UTF-8 without a BOM.", [failed])
        else:
            remedy = "Run `dsh plugin add` on the packed tarball to see all that it says."
            yield Finding(FAIL, failed["error"], remedy, [failed])


@rule("package", trace=names.INSTALL)
def needs_no_install_script(seen: PluginEvidence) -> Iterator[Finding]:
    """Neither the plugin nor a dependency has an install script, for which pnpm stops the install."""
    for refused in seen.trace(names.INSTALL).all(
        "install/scripts-refused", plugin=seen.packed["plugin"]
    ):
        cause = (
            f"`dsh plugin add` fails until the user approves its install script: {refused['error']}"
        )
        remedy = "Ship what the script makes, and drop it. The other checks ran without the script."
        yield Finding(FAIL, cause, remedy, [refused])


@rule("package", trace=names.INSTALL)
def is_built(seen: PluginEvidence) -> Iterator[Finding]:
    """What was checked is what the plugin's build makes, if it has one."""
    if why := seen.packed["unbuilt"]:
        cause = f"its build could not finish, so the files were checked as they are: {why}"
        remedy = "Build it yourself, and check the directory or the tarball."
        yield Finding(WARN, cause, remedy, [seen.packed])
    if seen.packed["cloneIsUnbuilt"]:
        cause = (
            "it was built for this check, but `dsh plugin add` of its git URL gets no built files"
        )
        remedy = "Commit the built files, or have users install it from npm or a tarball."
        yield Finding(WARN, cause, remedy, [seen.packed])


@rule("package", trace=names.INSTALL)
def passes_the_version_gate(seen: PluginEvidence) -> Iterator[Finding]:
    """The host's version gate admits the plugin."""
    for gated in seen.trace(names.INSTALL).all("install/gated", plugin=seen.packed["plugin"]):
        remedy = (
            f"Widen peerDependencies and engines.dsh to admit {seen.dsh}. "
            "The other checks ran under an exemption, and vouch only for what the reach says has worked."
        )
        yield Finding(FAIL, gated["error"], remedy, [gated])
    for gated in seen.trace(names.INSTALL).all("install/gated"):
        if gated["plugin"] != seen.packed["plugin"]:
            cause = f"its companion {gated['plugin']} is refused, and ran under an exemption: {gated['error']}"
            yield Finding(
                WARN, cause, "Name a version of the companion that this host admits.", [gated]
            )


@rule("package", trace=names.INSTALL)
def has_a_bundle_patch(seen: PluginEvidence) -> Iterator[Finding]:
    """The package declares a bundle patch, and holds it."""
    if problem := seen.packed["patchProblem"]:
        remedy = (
            "Ship a patch with `- insert: [{id, name}]`, named in `dsh.bundle.patch` and `files`. "
            'If users add the row by hand, put `rows = [{ id = "ID", name = "PACKAGE" }]` in dsh-conformance.toml.'
        )
        yield Finding(FAIL, problem, remedy)


@rule("package", needs.loaded, sees=[Sensor.FILES])
def holds_what_it_reads(seen: PluginEvidence) -> Iterator[Finding]:
    """No file that the plugin looks for in its own directory was left out of the tarball."""
    for absent in seen.tour.all("watch/absent"):
        name = absent["file"].rstrip("/")
        was_left_out = any(f"{file}/".startswith(f"{name}/") for file in seen.left_out)
        if was_left_out and not name.startswith("."):  # such as .env, which is meant to stay behind
            harm = seen.does_nothing or any("ENOENT" in e and f"/{name}" in e for e in seen.errors)
            remedy = f"Add {name} to `files` in package.json."
            yield Finding(
                fail_if(harm), f"it looks for {name}, which is not in the tarball", remedy, [absent]
            )


@rule("package", trace=names.INSTALL)
def brings_no_host_package(seen: PluginEvidence) -> Iterator[Finding]:
    """Installing the plugin puts no second copy of a host package in the profile."""
    for done in seen.trace(names.INSTALL).all("install/done", plugin=seen.packed["plugin"]):
        if copies := [name for name in done["hostCopies"] if name not in _LIBRARIES]:
            cause = (
                f"it installs a second copy of {', '.join(copies)}, which can displace the host's"
            )
            # The harm is in the host's own code; an error in the plugin's has another cause.
            waiting = seen.tour.all("watch/fiber", own=False, child=False, state="pending")
            errors = {turn["error"] or "" for turn in seen.failed_turns}
            has_another_cause = any(r["at"] and r["error"] for r in seen.tour.records)
            harm = (errors or not seen.is_loaded) and (waiting or not has_another_cause)
            cause += "".join(
                f"; turns then fail with: {error}" for error in sorted(errors)[:1] if harm
            )
            roots = {*errors, HOST_ROWS_WAIT} if harm else set()
            remedy = "Move the host's packages from dependencies to peerDependencies."
            yield Finding(fail_if(harm), cause, remedy, [done], roots=roots)
