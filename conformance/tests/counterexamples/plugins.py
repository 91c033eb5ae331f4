"""For each rule of `check`, a real plugin that breaks it. Those in fixtures/plugins count too."""

import tomllib
from dataclasses import dataclass, field

from support.command import NEWEST, SEED_ERA
from support.plugins import after_next, command, on_event, tool
from support.variants import FIXTURES

FIXTURE_PLUGINS = tomllib.loads((FIXTURES / "plugins/expected.toml").read_text())


@dataclass(frozen=True)
class Unruly:
    fails: str
    code: str = ""
    manifest: dict = field(default_factory=dict)
    files: dict = field(default_factory=dict)
    hosts: tuple = (NEWEST,)


UNMET_SCENARIO = '[[scenario]]\nname = "mine"\nstep = [{ prompt = "Hi", model_sees = ["absent"] }]'
GREETING = "content: [{ type: 'text', text: 'hi' }]"
OWN_ROW = "- insert: [{id: sample, name: dsh-sample}]\n"
SPAWN = "process.getBuiltinModule('child_process').spawn"
UNRULY = {
    "loops": Unruly("process.stays-up", on_event("for (;;);")),
    "loops at load": Unruly("load.rows-activate", "for (;;);"),
    "never settles": Unruly(
        "process.stays-up", "ctx.on('agent/pre-step', () => new Promise(() => {}))"
    ),
    "floods": Unruly("process.does-not-flood", on_event("console.log('x'.repeat(2 ** 22))")),
    "exits": Unruly("process.stays-up", on_event("process.exit(0)")),
    "kills": Unruly("process.stays-up", on_event("process.kill(process.pid, 'SIGKILL')")),
    "spawns": Unruly(
        "process.leaves-no-child",
        f"{SPAWN}('/bin/sleep', ['600'], {{ detached: true, env: {{}}, stdio: 'ignore' }}).unref()",
    ),
    "listens": Unruly(
        "process.exits",
        "process.getBuiltinModule('net').createServer().listen(0, '127.0.0.1')",
    ),
    "hangs in its disposer": Unruly(
        "process.exits", "ctx.effect(() => () => new Promise(() => {}))"
    ),
    "throws in a timer": Unruly(
        "process.no-unhandled-error",
        on_event("setTimeout(() => { throw new Error('late') })"),
    ),
    "skips next in a request": Unruly(
        "listeners.call-next",
        "ctx.on('tools/post-execute', async () => ({ kind: 'accept' }))",
    ),
    "takes a host tool's name": Unruly("load.names-do-not-collide", tool("read")),
    "has a bad schema": Unruly(
        "tools.schemas-are-valid",
        tool(parameters="{ text: { type: 'string' } }"),
    ),
    "has a broken tool": Unruly("tools.work", tool(body="return ctx.tools.missing()")),
    "has a broken command": Unruly("commands.run", command("return undefined")),
    "catches its own fault": Unruly(
        "errors.none-is-swallowed",
        on_event("try { session.append('x', {}) } catch {}"),
    ),
    "logs its own fault": Unruly(
        "errors.none-is-swallowed",
        "try { ctx.tools.gone() } catch (error) { ctx.logger.error(error) }",
    ),
    "prints its own fault": Unruly(
        "errors.none-is-swallowed",
        on_event("try { session.gone.length } catch (error) { console.error('failed:', error) }"),
    ),
    "swallows a rejection": Unruly(
        "errors.none-is-swallowed",
        on_event("ctx.get('sessions').flush().catch(() => {})"),
    ),
    "has a broken disposer": Unruly("errors.none-is-swallowed", "ctx.effect(() => () => gone())"),
    "calls an empty route": Unruly(
        "errors.model-calls-succeed",
        on_event(
            "Array.fromAsync(ctx.get('llm').stream({ provider: '', model: '', messages: [] }))"
        ),
    ),
    "drops the prompt": Unruly(
        "turns.keep-the-hosts-context",
        after_next(
            "return { ...step, messages: step.messages.filter((m) => m.source.kind !== 'user') }"
        ),
    ),
    "lacks what its tool imports": Unruly("tools.work", tool(body="await import('./left-out.js')")),
    "lacks what its command imports": Unruly(
        "commands.run", command("return import('undeclared')")
    ),
    "waits for nothing": Unruly("load.rows-activate", "}\ninject.push('nobodyProvidesThis'); {"),
    "has no bundle patch": Unruly("package.has-a-bundle-patch", manifest={"dsh": {}}),
    "reads a file that it does not ship": Unruly(
        "package.holds-what-it-reads",
        "try { fs.readFileSync(new URL('./words.md', import.meta.url)) } catch {}",
        manifest={"files": ["index.js", "cordis.patch.yml"]},
        files={"words.md": "Be brief."},
    ),
    "starves a row of the host's": Unruly(
        "load.host-rows-stay-active",
        files={"cordis.patch.yml": OWN_ROW + "- {id: tool-todo, inject: [nothing]}"},
    ),
    "configures a row that is gone": Unruly(
        "load.patched-rows-exist",
        files={"cordis.patch.yml": OWN_ROW + "- {id: code-runtime, config: {}}"},
    ),
    "writes a log that only it can read": Unruly(
        "session.reopens-without-the-plugin",
        """const { KNOWN_SESSION_EVENT_TYPES: known } = await import('@deepseek-ai/dsh-session')
        known.add('sample/note')
        """
        + on_event("queueMicrotask(() => session.append('sample/note', {}))"),
    ),
    "cannot read its state after an upgrade": Unruly(
        "upgrade.plugin-still-loads",
        """const [file, now] = [`${os.homedir()}/state`, process.argv[1]]
        if (fs.existsSync(file) && fs.readFileSync(file, 'utf8') !== now) throw new Error('old state')
        fs.writeFileSync(file, now)""",
        hosts=(SEED_ERA, NEWEST),
    ),
    "loses a tool on the newer host": Unruly(
        "upgrade.no-silent-loss",
        f"ctx.inject(['settings'], ({{ settings }}) => {{ if (settings.register) {tool()} }})",
        hosts=(SEED_ERA, NEWEST),
    ),
    "leaves two tools and replaces the prompt": Unruly(
        "turns.keep-the-hosts-context",
        "ctx.on('agent/created', ({ agent }) => { agent.ctx.tools.restrict({ allow: ['read', 'write'] }) })\n"
        + after_next(
            f"return {{ ...step, messages: step.messages.map((m) => ({{ ...m, {GREETING} }})) }}"
        ),
    ),
    "has a broken tool in code mode": Unruly(
        "tools.work",
        tool(body="return gone()"),
        files={"cordis.patch.yml": OWN_ROW + "- {id: tools, config: {mode: ptc}}"},
    ),
    "cannot read what it has stored": Unruly(
        "life.boots-again",
        "if (fs.existsSync('count')) JSON.parse(fs.readFileSync('count'))\n"
        + on_event("fs.writeFileSync('count', 'one')"),
    ),
    "fails its own scenario": Unruly(
        "scenario.mine",
        files={"dsh-conformance.toml": UNMET_SCENARIO},
    ),
}
