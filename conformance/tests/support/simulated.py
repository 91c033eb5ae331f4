"""Changes that upstream has announced for releases after the newest known host, made on a copy of it.

Each follows the guide that its docstring names, in `docs/upgrade-guide/` or `docs/persistence-changes/`
of deepseek-ai/deepseek-harness, as far as a plugin can see it.
"""

from support.command import NEWEST

A_HOST_PLUGIN = ("dsh-tool-todo", "function apply(ctx, config) {")


def renamed(host, version, node=None):
    wants = f', "engines": {{"node": "{node}"}}' if node else ""
    old, new = f'"version": "{NEWEST}"', f'"version": "{version}"{wants}'
    return host.replace("dsh", old, new, "package.json")


def prepend(host, package, opening, code):
    """Puts code at the start of a block."""
    host.replace(package, opening, f"{opening} {code}")


def root_behind_a_symbol(host):
    """cordis-root-and-intercept-metadata"""
    root = "[Symbol.for('cordis.root')]"
    # Not in the one string that lists `ctx.root / ctx.fiber / ...`, whose quotes would break.
    host.replace_everywhere(r"\b(ctx|\w+Ctx|\w*[cC]ontext)\.root\b(?! /)", rf"\1{root}")
    host.replace("cordis", "this.root = self;", f"this{root} = self;")


def tools_run_in_batches(host):
    """tool-executor-plugins"""
    batch = """async execute({ calls: [{ id, name, arguments: raw }], signal, agent }) {
        const call = { callId: id, name, arguments: JSON.parse(raw), signal, agent };
        const result = await this.executeOne(call);
        return { results: [{ callId: id, result }], additionalContexts: [], concluded: false };
    }
    async executeOne(exec) {"""
    host.replace("dsh-tools", "\tasync execute(exec) {", batch)


def only_the_roots_tools_are_listed(host):
    """tool-registry-roots: `getAll()` takes the place of `schemas()`, and hides what `run_code` binds."""
    host.replace_everywhere(r"\b(tools|registry)\.schemas\(", r"\1.bindings(")
    listing = """getAll(scope) {
        const all = [...this.view(scope).visible.values()];
        return this.modeFor(scope) === 'ptc' ? all.filter(({ name }) => name === 'run_code') : all;
    }
    bindings(scope) {"""
    host.replace("dsh-tools", "\tschemas(scope) {", listing)


def conditional_tools(host):
    """conditional-tools, with the condition asked only once. tool-registry-roots takes it back."""
    conditional = "register(definition, { when } = {}) { if (when && !when()) return () => {};"
    host.replace("dsh-tools", "\tregister(definition) {", conditional)


def presets_in_headless(host):
    """headless-session-preset"""
    no_default = "resolve: async () => { throw new Error('there is no default preset') }"
    presets = f"{{ {no_default}, composedPreset() {{}}, composeFrom() {{}} }}"
    provide = f"if (process.argv.includes('headless')) ctx.provide('agentPresets', {presets});"
    prepend(host, *A_HOST_PLUGIN, provide)


def no_writes_while_a_session_is_announced(host):
    """session-store-writes"""
    refuse = "if (attachments.get(this)?.announcing) throw new Error('not yet published');"
    prepend(host, "dsh-session", "\tpublicationEntry() {", refuse)
    host.replace(
        "dsh-permission-presets",
        'ctx.on("session/created", (session) => {',
        'ctx.on("agent/created", ({ agent: { session } }) => {',
    )


def closed_agents_refuse_input(host):
    """agent-closed-admission"""
    close = 'machine.cancel({ kind: "disposed" });'
    host.replace("dsh-agent-loop", close, f"machine.isClosed = true; {close}")
    refuse = (
        "if (this.isClosed) throw Object.assign(new Error('closed'), { code: 'AGENT_CLOSED' });"
    )
    prepend(host, "dsh-agent-loop", "\tsend(message, target, wakeup) {", refuse)


def context_comes_as_a_reminder(host):
    """runtime-context-reminders"""
    plain = "current.length === 0 ? CLEARED : current"
    framed = f"`<system-reminder>\\n${{{plain}}}\\n</system-reminder>`"
    host.replace("dsh-agent-loop", plain, framed)


def rows_go(host):
    """working-directory-tool-removed, fs-observation-policy-default-off"""
    row = (
        "    - id: tool-working-directory\n      name: '@deepseek-ai/dsh-tool-working-directory'\n"
    )
    host.replace("dsh-base", row, "", "cordis.patch.yml")
    policy = "    - id: fs-observation-policy\n"
    host.replace("dsh-base", policy, f"{policy}      disabled: true\n", "cordis.patch.yml")


def format_4_grows(host):
    """session-team-mode, workspace-root-change. Here every new session has the first."""
    known = "const KNOWN_SESSION_EVENT_TYPES = new Set(["
    prepend(host, "dsh-session", known, "'team/mode', 'workspace-root/change',")
    select = """ctx.on('agent/created', ({ agent: { session } }) => {
        if (session.snapshotEvents().some(({ type }) => type === 'team/mode')) return;
        session.append('team/mode', { enabled: false });
    });"""
    prepend(host, *A_HOST_PLUGIN, select)


def with_every_change(host):
    renamed(host, "0.2.3", node=">=24.9")
    for change in (
        root_behind_a_symbol,
        tools_run_in_batches,
        only_the_roots_tools_are_listed,
        presets_in_headless,
        no_writes_while_a_session_is_announced,
        closed_agents_refuse_input,
        context_comes_as_a_reminder,
        rows_go,
        format_4_grows,
    ):
        change(host)
    return host
