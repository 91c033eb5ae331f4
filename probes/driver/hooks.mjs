// Listeners that behave as a plugin's might. Each acts on one session and returns its disposer.

import { committedEvents, having, injectedSource, PLUGIN_SOURCE, userMessage } from '../host-api.cjs'
import { record } from '../record.cjs'
import { labelOf, messageLabels, sessionLabels } from './labels.mjs'
import { hold, reach } from './latches.mjs'
import { callModel } from './llm.mjs'
import { agentOf } from './sessions.mjs'

/** @import { Context, Session } from './types.mjs' */
/** @import { HookInstall } from '../protocol.js' */
/** @typedef {Required<HookInstall>} HookSpec each hook reads only the options that it is given */

/** @typedef {(...args: any[]) => unknown} Listener */

/** A host can tell an `async` function from one that returns a promise. @type {(spec: HookSpec, act: Listener) => Listener} */
const written = ({ form }, act) => (form === 'async' ? async (...args) => act(...args) : act)

/**
 * Adds the listener in the form that is asked for. A `neighbour` is a listener that changes nothing.
 * @type {(ctx: Context, event: string, spec: HookSpec, listener: Listener, neighbour: Listener) => () => void}
 */
function listen(ctx, event, spec, listener, neighbour) {
  const owner = spec.form === 'on-the-agent' ? agentOf(spec.session).ctx : ctx
  const listeners = spec.form === 'one-of-several' ? [neighbour, listener, neighbour] : [written(spec, listener)]
  const disposers = listeners.map((each) => owner.on(event, each, { prepend: spec.form === 'prepended' }))
  return () => {
    for (const dispose of disposers) dispose()
  }
}

/** @type {(ctx: Context, spec: HookSpec, act: (payload: any, next: () => Promise<any>) => unknown) => () => void} */
function onPreStep(ctx, spec, act) {
  /** @type {Listener} */
  function listener(payload, next) {
    const isDue = labelOf(payload.agent.session) === spec.session && (!spec.step || payload.step === spec.step)
    return isDue ? act(payload, next) : next()
  }
  return listen(ctx, 'agent/pre-step', spec, listener, (_payload, next) => next())
}

/** @type {(ctx: Context, event: string, spec: HookSpec, act: (session: Session) => unknown) => () => void} */
function onSession(ctx, event, spec, act) {
  /** @type {Listener} */
  const listener = (subject) => (labelOf(subject) === spec.session ? act(subject) : undefined)
  return listen(ctx, event, spec, listener, () => Promise.resolve())
}

/** @type {Record<HookSpec['hook'], (ctx: Context, spec: HookSpec) => () => void>} */
const HOOKS = {
  'hold-pre-step': (ctx, spec) =>
    onPreStep(ctx, spec, async (_payload, next) => {
      const decision = await next()
      await hold(spec.name, spec.session)
      return decision
    }),

  'wrap-pre-step': (ctx, spec) =>
    onPreStep(ctx, spec, async (_payload, next) => {
      record('listener/enter', { listener: spec.name })
      const decision = await next()
      record('listener/exit', { listener: spec.name })
      return decision
    }),

  append: (ctx, spec) =>
    onPreStep(ctx, spec, async ({ agent }, next) => {
      const decision = await next()
      const message = userMessage(spec.text, spec.pluginSource ? PLUGIN_SOURCE : injectedSource(agent.session))
      messageLabels.set(message.id, 'appended')
      record('listener/appended')
      return { ...decision, messages: [...decision.messages, message] }
    }),

  reject: (ctx, spec) =>
    onPreStep(ctx, spec, async () => {
      record('listener/rejected')
      return { kind: 'reject' }
    }),

  cancel: (ctx, spec) =>
    onPreStep(ctx, spec, async ({ agent }, next) => {
      const decision = await next()
      record('listener/cancelled')
      having(agent, 'Agent', 'cancel').cancel({ kind: 'user' })
      return decision
    }),

  'call-model': (ctx, spec) =>
    onPreStep(ctx, spec, async (_payload, next) => {
      await callModel(ctx, { call: spec.call, prompt: spec.prompt })
      return next()
    }),

  reroute: (ctx, { session, model }) =>
    ctx.on('agent/request', async ({ agent }, next) => {
      const config = await next()
      return labelOf(agent.session) === session ? { ...config, model } : config
    }),

  'throw-on-event': (ctx, spec) =>
    onSession(ctx, 'session/event', spec, () => {
      record('listener/threw', { asynchronously: spec.asynchronously })
      const error = new Error('this listener fails on purpose')
      if (spec.asynchronously) return Promise.reject(error)
      throw error
    }),

  /** Holds flushes until one release; with `after`, from the next event of that type on. */
  'hold-flush'(ctx, spec) {
    /** @type {Promise<void> | undefined} */
    let held
    const from = agentOf(spec.session).session.seq
    return onSession(ctx, 'session/flush', spec, (session) => {
      const isDue = !spec.after || committedEvents(session, from)?.some(({ type }) => type === spec.after)
      if (isDue) held ??= hold(spec.name, spec.session)
      return held
    })
  },

  /** Reaches `name`, without stopping there, once the loop has taken in a piece of the answer. */
  'watch-answer': (ctx, spec) =>
    ctx.on('llm/stream', async function* ({ sessionId }, next) {
      for await (const chunk of next()) {
        yield chunk
        if (chunk.type === 'text-delta' && sessionLabels.get(sessionId) === spec.session) reach(spec.name)
      }
    }),

  /** Has the user asked about each call of the tool `name` that would have been allowed. */
  'ask-approval': (ctx, spec) =>
    ctx.on('tools/pre-execute', async ({ name, agent }, next) => {
      const decision = await next()
      const isDue = name === spec.name && agent && labelOf(agent.session) === spec.session
      return isDue && decision?.kind === 'allow' ? { kind: 'ask', reason: 'a test of approvals' } : decision
    }),

  'hold-disposer': (ctx, spec) => ctx.effect(() => written(spec, () => hold(spec.name))),

  'hang-disposer': (ctx) =>
    ctx.effect(() => () => {
      record('disposer/hanging')
      // With a live timer, so that Node does not exit merely for want of work.
      return new Promise(() => setInterval(() => {}, 1000))
    }),
}

/** @type {(ctx: Context, spec: HookInstall) => () => void} */
export const installHook = (ctx, spec) => HOOKS[spec.hook](ctx, /** @type {HookSpec} */ (spec))
