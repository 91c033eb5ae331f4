from collections.abc import Iterator

from dsh_conformance.check.finding import Finding, check
from dsh_conformance.check.observed import Observed

# They hold no state and define no service, so two copies do no harm.
_LIBRARIES = {"@deepseek-ai/schemastery", "@deepseek-ai/cosmokit"}


@check("package")
def installs(seen: Observed) -> Iterator[Finding]:
    """`dsh plugin add` installs the packed plugin."""
    for failed in seen.trace("install").all("install/failed"):
        if seen.packed["bom"]:
            cause = f"package.json starts with a byte order mark (BOM): {failed['error']}"
            yield Finding(
                True, cause, "Save package.json as UTF-8 without a BOM.", [failed], trace="install"
            )
        else:
            remedy = "Run `dsh plugin add` on the packed tarball to see all that it says."
            yield Finding(True, failed["error"], remedy, [failed], trace="install")


@check("package")
def passes_the_version_gate(seen: Observed) -> Iterator[Finding]:
    """The host's version gate admits the plugin."""
    for gated in seen.trace("install").all("install/gated", plugin=seen.packed["plugin"]):
        remedy = (
            f"Widen peerDependencies and engines.dsh to admit {seen.dsh}. "
            "The other checks ran under an exemption: if they pass, that is enough."
        )
        yield Finding(True, gated["error"], remedy, [gated], trace="install")


@check("package")
def has_a_bundle_patch(seen: Observed) -> Iterator[Finding]:
    """The package declares a bundle patch, and holds it."""
    if problem := seen.packed["patchProblem"]:
        remedy = (
            "Ship a patch with `- insert: [{id, name}]`, named in `dsh.bundle.patch` and `files`."
        )
        yield Finding(True, problem, remedy, trace="install")


@check("package")
def holds_what_it_reads(seen: Observed) -> Iterator[Finding]:
    """No file that the plugin looks for in its own directory was left out of the tarball."""
    for absent in seen.running.all("watch/absent"):
        name = absent["file"].rstrip("/")
        was_left_out = any(f"{file}/".startswith(f"{name}/") for file in seen.left_out)
        if was_left_out and not name.startswith("."):  # such as .env, which is meant to stay behind
            harm = seen.does_nothing or any("ENOENT" in e and f"/{name}" in e for e in seen.errors)
            remedy = f"Add {name} to `files` in package.json."
            yield Finding(
                harm, f"it looks for {name}, which is not in the tarball", remedy, [absent]
            )


@check("package")
def brings_no_host_package(seen: Observed) -> Iterator[Finding]:
    """Installing the plugin puts no second copy of a host package in the profile."""
    for done in seen.trace("install").all("install/done", plugin=seen.packed["plugin"]):
        if copies := [name for name in done["hostCopies"] if name not in _LIBRARIES]:
            cause = (
                f"it installs a second copy of {', '.join(copies)}, which can displace the host's"
            )
            harm = "tour" in seen.traces and (not seen.is_loaded or bool(seen.failed_turns))
            remedy = "Move the host's packages from dependencies to peerDependencies."
            yield Finding(harm, cause, remedy, [done], trace="install")
