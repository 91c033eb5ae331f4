// What one experiment works with: a plugin of its own, and an agent on a scripted model.
import { randomUUID } from 'node:crypto'
import { setImmediate as nextTick } from 'node:timers/promises'
import { sessionLabels } from '../driver/labels.mjs'
import { executeTool, presetOf, userMessage } from '../host-api.cjs'
import { ROUTE, scriptedAdapter } from './model.mjs'
import { abortOf, mark, marksIn } from './observe.mjs'

/** @import { Listener, Methods, Scope, Value } from './types.js' */
/** @import { Reply } from './model.mjs' */

/** A longer history would make each turn slower than a new session does. */
const MAX_SHARED_TURNS = 12

/** @type {{ handle: any, turns: number } | undefined} */
let usual

export class Lab {
  /** The context of the experiment's own plugin. @type {Scope} */
  ctx
  /** The services that were injected and the events that were heard. @type {Set<string>} */
  touched = new Set()
  /** How often the body of a tool from `definition` has run. */
  ran = 0
  /** @type {{ replies: Reply[], requests: any[] } | undefined} */
  #model
  /** @type {Promise<any> | undefined} */
  #agent
  /** @type {(() => unknown)[]} */
  #cleanups = []
  /** @type {{ session: unknown, event: any }[]} */
  #events = []
  #root

  /**
   * @param {any} root the probe's context
   * @param {string} form one of those that `suites/api/declare.py` lists
   */
  constructor(root, form) {
    this.#root = root
    this.ctx = root
    this.form = form
  }

  /** @param {string[]} inject */
  async begin(inject) {
    this.ctx = (await this.plugin(inject)).scope
    this.ctx.on('session/event', (session, event) => void this.#events.push({ session, event }))
    if (this.form === 'later-turn' && !usual?.turns) {
      await this.turn()
      this.#events = []
    }
  }

  /** @param {boolean} hasFailed whether the usual agent may have been left in any state */
  async end(hasFailed) {
    if (usual && (hasFailed || usual.turns >= MAX_SHARED_TURNS)) {
      const { handle } = usual
      this.#cleanups.unshift(() => handle.dispose())
      usual = undefined
    }
    // A broken host may refuse one of these, and the next experiment still needs the others done.
    for (const cleanup of this.#cleanups.reverse()) await Promise.allSettled([(async () => cleanup())()])
  }

  /** @param {() => unknown} cleanup */
  atEnd(cleanup) {
    this.#cleanups.push(cleanup)
  }

  /** One of the host's packages, found as a row's module is. @type {(name: string) => Promise<any>} */
  import(name) {
    return this.#root.fiber.entry.parent.tree.import(`@deepseek-ai/${name}`)
  }

  /** Starts to load a plugin, and gives its fiber. @type {(plugin: Value, config?: Value) => any} */
  load(plugin, config) {
    const fiber = this.#root.plugin(plugin, config)
    this.atEnd(() => fiber.dispose())
    return fiber
  }

  /** Loads a plugin that does nothing yet. @param {string[]} inject */
  async plugin(inject) {
    /** @type {Scope | undefined} */
    let scope
    const apply = (/** @type {Scope} */ ctx) => {
      scope = ctx
    }
    const fiber = this.load({ name: 'conformance-experiment', inject, apply })
    await fiber.await()
    const missing = inject.filter((name) => this.#root.get(name) === undefined)
    if (!scope) throw new Error(`the plugin is never applied; it waits for ${missing.join(', ') || 'nothing'}`)
    for (const name of inject) this.touched.add(name)
    return { scope, unload: () => fiber.dispose() }
  }

  /** Adds a listener in the form under trial. @type {(event: string, listener: Listener) => Promise<() => void>} */
  async on(event, listener) {
    /** @type {Listener} */
    const plain = (...args) => {
      this.touched.add(event)
      return listener(...args)
    }
    /** @type {Listener} */
    const slow = async (...args) => {
      await nextTick()
      return plain(...args)
    }
    /** @type {Listener} */
    const bystander = (...args) => (typeof args.at(-1) === 'function' ? args.at(-1)() : undefined)
    /** @type {Methods} */
    const owner = this.form === 'on-the-agent' ? (await this.agent()).ctx : this.ctx
    if (this.form === 'one-of-several') owner.on(event, bystander)
    const dispose = owner.on(event, this.form === 'async' ? slow : plain, { prepend: this.form === 'prepended' })
    if (this.form === 'one-of-several') owner.on(event, bystander)
    this.atEnd(dispose)
    return dispose
  }

  /** A list that grows by what `pick` makes of each dispatch. @type {(event: string, pick?: Listener) => Promise<any[]>} */
  async hear(event, pick = () => event) {
    /** @type {any[]} */
    const heard = []
    await this.on(event, (...args) => void heard.push(pick(...args)))
    return heard
  }

  /** Whether the event fires when something is registered, and when it is disposed. @type {(event: string, register: () => any) => Promise<object>} */
  async announcements(event, register) {
    const heard = await this.hear(event)
    const dispose = register()
    const onRegister = heard.splice(0).length > 0
    await dispose()
    return { onRegister, onDispose: heard.length > 0 }
  }

  async model() {
    if (!this.#model) {
      this.#model = scriptedAdapter((await this.import('dsh-llm')).LlmAdapter)
      const { scope } = await this.plugin(['llm'])
      scope.llm.registerAdapter([ROUTE.provider], /** @type {any} */ (this.#model))
    }
    return this.#model
  }

  /** The agent under trial. It is new in the forms `first-turn` and `child-session`, and else the usual one. */
  agent() {
    const open = async () => {
      if (this.form === 'first-turn') return this.anotherAgent()
      return this.form === 'child-session' ? this.anotherAgent(await this.usualAgent()) : this.usualAgent()
    }
    this.#agent ??= open()
    return this.#agent
  }

  /** Opening a session costs more than a turn, so experiments that leave no lasting change share one. */
  async usualAgent() {
    await this.model()
    usual ??= { handle: await this.#create('usual'), turns: 0 }
    return usual.handle.agent
  }

  /** @param {any} [parent] */
  async anotherAgent(parent) {
    return (await this.openAgent(parent)).agent
  }

  /** @param {any} [parent] */
  async openAgent(parent) {
    await this.model()
    const handle = await this.#create(`${this.form}-${this.#cleanups.length}`, parent)
    this.atEnd(() => handle.dispose())
    return handle
  }

  /** @type {(label: string, parent?: any) => Promise<any>} */
  async #create(label, parent) {
    const sessionId = `session-${randomUUID()}`
    sessionLabels.set(sessionId, label)
    const { agentPreset, setup } = await presetOf(this.#root)
    const lineage = parent && { parentSession: parent.session.header.id, origin: 'subagent', delegationDepth: 1 }
    const meta = { cwd: process.cwd(), ...(agentPreset && { agentPreset }), ...lineage }
    return this.#root.get('agents').create({ sessionId, meta, agentOptions: ROUTE, setup })
  }

  /** The session's events in this experiment whose type begins like this. @type {(agent: any, type?: string) => any[]} */
  logged(agent, type = '') {
    const ofTheAgent = this.#events.filter(({ session }) => session === agent.session)
    return ofTheAgent.map(({ event }) => event).filter((event) => event.type.startsWith(type))
  }

  /** Plays a turn in which the model gives these replies, and then a text. @param {Reply[]} replies */
  async turn(...replies) {
    return this.turnOf(await this.agent(), mark('prompt'), ...replies)
  }

  /** @type {(agent: any, prompt: string, ...replies: Reply[]) => Promise<{ reason: string, requests: any[], last: any }>} */
  async turnOf(agent, prompt, ...replies) {
    const model = await this.model()
    const [asked, ended] = [model.requests.length, this.logged(agent, 'turn/end').length]
    model.replies = replies
    if (usual && usual.handle.agent === agent) usual.turns += 1
    agent.followup(userMessage(prompt))
    await agent.whenIdle()
    const requests = model.requests.slice(asked)
    const reason = this.logged(agent, 'turn/end')[ended]?.data.reason.kind
    return { reason, requests, last: requests.at(-1) ?? { messages: [], tools: [] } }
  }

  /**
   * Whether an abort comes before which the host may have to wait for the disk.
   * A whole turn in another session is ample chance for that, however slow the machine is.
   * @param {AbortSignal} signal
   */
  async abortComes(signal) {
    if (!(await abortOf(signal))) await this.turnOf(await this.anotherAgent(), 'Hello')
    return signal.aborted
  }

  /** A tool named `probe` whose value is `value`. @param {Record<string, Value>} [changes] */
  definition(changes) {
    return {
      name: 'probe',
      description: 'Does nothing.',
      parameters: { type: 'object', properties: {} },
      output: {
        schema: { type: 'string' },
        render: /** @type {Listener} */ ((_, word) => [{ type: 'text', text: mark(word) }]),
      },
      execute: async () => {
        this.ran += 1
        return 'value'
      },
      ...changes,
    }
  }

  /** Registers such a tool. @param {Record<string, Value>} [changes] */
  tool(changes) {
    return this.ctx.tools.register(this.definition(changes))
  }

  /**
   * Has a tool called, and says how that ended and which marks are in the result.
   * In the forms that are about turns the model calls it; in the others a plugin does.
   * @param {{ name?: string, args?: object, signal?: AbortSignal }} [call]
   * @returns {Promise<{ isError: boolean, code?: string, told: string[] }>}
   */
  async call({ name = 'probe', args = {}, signal } = {}) {
    if (!['first-turn', 'later-turn', 'child-session'].includes(this.form)) {
      const agent = this.form === 'on-the-agent' ? await this.agent() : undefined
      const result = await executeTool(this.#root, agent, name, args, signal)
      return { isError: result.isError, code: result.error?.info?.code, told: marksIn(result.content) }
    }
    return this.callByModel(name, args)
  }

  /** @type {(name?: string, args?: object) => Promise<{ isError: boolean, code?: string, told: string[], reason: string }>} */
  async callByModel(name = 'probe', args = {}) {
    const { reason, requests, last } = await this.turn([{ name, args }])
    const { message, error } = this.logged(await this.agent(), 'tool/result').at(-1)?.data ?? {}
    const isError = Boolean(message?.isError ?? message?.content[0]?.isError)
    // After the messages of the first request comes the model's own call, and then what it is told.
    const told = marksIn(last.messages.slice(requests[0]?.messages.length + 1))
    return { isError, code: error?.code, told, reason }
  }
}
