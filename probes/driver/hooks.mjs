// Listeners that behave as a plugin's might. Each acts on one session and returns its disposer.

import { committedEvents, having, injectedSource, PLUGIN_SOURCE, userMessage } from '../host-api.cjs'
import { record } from '../record.cjs'
import { labelOf, messageLabels, sessionLabels } from './labels.mjs'
import { hold, reach } from './latches.mjs'
import { callModel } from './llm.mjs'

/** @import { Context, Session } from './types.mjs' */
/** @import { HookInstall } from '../protocol.js' */
/** @typedef {Required<HookInstall>} HookSpec each hook reads only the options that it is given */

/** @type {(ctx: Context, spec: HookSpec, act: (payload: any, next: () => Promise<any>) => unknown) => () => void} */
const onPreStep = (ctx, { session }, act) =>
  ctx.on('agent/pre-step', (payload, next) => {
    if (labelOf(payload.agent.session) !== session) return next()
    return act(payload, next)
  })

/** @type {(ctx: Context, event: string, spec: HookSpec, act: (session: Session) => unknown) => () => void} */
const onSession = (ctx, event, { session }, act) =>
  ctx.on(event, (subject) => (labelOf(subject) === session ? act(subject) : undefined))

/** @type {Record<HookSpec['hook'], (ctx: Context, spec: HookSpec) => () => void>} */
const HOOKS = {
  'hold-pre-step': (ctx, spec) =>
    onPreStep(ctx, spec, async (_payload, next) => {
      const decision = await next()
      await hold(spec.name)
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

  /** Holds flushes until one release; with `after`, from an event of that type on. */
  'hold-flush'(ctx, spec) {
    /** @type {Promise<void> | undefined} */
    let held
    return onSession(ctx, 'session/flush', spec, (session) => {
      if (!spec.after || committedEvents(session)?.some(({ type }) => type === spec.after)) held ??= hold(spec.name)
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

  'hold-disposer': (ctx, spec) => ctx.effect(() => () => hold(spec.name)),

  'hang-disposer': (ctx) =>
    ctx.effect(() => () => {
      record('disposer/hanging')
      // With a live timer, so that Node does not exit merely for want of work.
      return new Promise(() => setInterval(() => {}, 1000))
    }),
}

/** @type {(ctx: Context, spec: HookInstall) => () => void} */
export const installHook = (ctx, spec) => HOOKS[spec.hook](ctx, /** @type {HookSpec} */ (spec))
