import { setImmediate as nextTick } from 'node:timers/promises'
import { injectedSource, userMessage } from '../host-api.cjs'
import { codeOf, fail, mark, marksIn, verdictOn } from './observe.mjs'

/** @import { Lab } from './lab.mjs' */
/** @import { Experiments, Listener, Scope } from './types.js' */

export const inject = ['agents']

/** Provides the service `probeService`, and gives the plugin's fiber. @type {(lab: Lab, word: string) => any} */
const provider = (lab, word) => lab.load({ apply: (ctx) => void ctx.provide('probeService', { word }) })

/** A plugin that notes when it is applied and disposed. @type {(log: string[], describe: Listener) => Listener} */
const noting = (log, describe) => (ctx, config) => {
  const word = describe(ctx, config)
  log.push(`apply ${word}`)
  ctx.effect(() => () => void log.push(`dispose ${word}`))
}

/** @type {(lab: Lab, log: string[]) => Promise<any>} */
async function configurable(lab, log) {
  const { default: z } = await lab.import('schemastery')
  const Config = z.object({ given: z.number(), usual: z.number().default(7) })
  const fiber = lab.load({ Config, apply: noting(log, (_, config) => `${config.given} ${config.usual}`) }, { given: 1 })
  await fiber.await()
  return { fiber }
}

/** @type {Experiments} */
export const experiments = {
  async 'dispose-removes-listeners-and-children'(lab) {
    /** @type {string[]} */
    const heard = []
    const { scope, unload } = await lab.plugin([])
    scope.on('conformance/event', () => heard.push('parent'))
    await scope.plugin({ apply: (child) => void child.on('conformance/event', () => heard.push('child')) }).await()
    lab.ctx.emit('conformance/event')
    const before = heard.splice(0)
    await unload()
    lab.ctx.emit('conformance/event')
    return { before, after: heard }
  },

  async 'dispose-waits-for-disposers'(lab) {
    /** @type {string[]} */
    const order = []
    const { scope, unload } = await lab.plugin([])
    scope.effect(() => () => nextTick().then(() => order.push('promise')))
    scope.effect(() => async () => order.push(await nextTick('async')))
    await unload()
    return { ended: order.toSorted() }
  },

  async 'disposers-start-newest-first'(lab) {
    /** @type {string[]} */
    const order = []
    const { scope, unload } = await lab.plugin([])
    scope.effect(() => () => order.push('old begins'))
    scope.effect(() => async () => {
      order.push('new begins')
      order.push(await nextTick('new ends'))
    })
    await unload()
    return { order }
  },

  async 'throwing-disposer-stops-no-other'(lab) {
    const { scope, unload } = await lab.plugin([])
    let ran = 0
    for (const disposer of [() => ran++, fail, async () => fail(), () => ran++]) scope.effect(() => disposer)
    return { outcome: await verdictOn(unload), ran }
  },

  async 'effect-after-dispose-is-refused'(lab) {
    const { scope, unload } = await lab.plugin([])
    await unload()
    return {
      effect: await codeOf(() => scope.effect(() => () => {})),
      on: await codeOf(() => scope.on('conformance/event', fail)),
    }
  },

  async 'failed-apply-is-undone'(lab) {
    const { scope } = await lab.plugin(['tools'])
    const apply = (/** @type {Scope} */ ctx) => {
      ctx.tools.register(lab.definition())
      fail()
    }
    const fiber = lab.load({ inject: ['tools'], apply: lab.form === 'async' ? async (ctx) => apply(ctx) : apply })
    return { outcome: await verdictOn(() => fiber.await()), state: fiber.state, tool: typeof scope.tools.get('probe') }
  },

  async 'plugin-follows-its-service'(lab) {
    /** @type {string[]} */
    const log = []
    const fiber = lab.load({ inject: ['probeService'], apply: noting(log, (ctx) => ctx.probeService.word) })
    const states = []
    for (const word of ['first', 'second']) {
      const providing = provider(lab, word)
      await nextTick()
      await providing.dispose()
      await nextTick()
      states.push(fiber.state)
    }
    return { log, states }
  },

  async 'service-must-be-injected'(lab) {
    await provider(lab, 'there').await()
    const { scope } = await lab.plugin([])
    return { property: await verdictOn(() => scope.probeService), get: scope.get('probeService')?.word }
  },

  async 'config-gets-its-defaults'(lab) {
    /** @type {string[]} */
    const log = []
    await configurable(lab, log)
    return { log: [...log] }
  },

  async 'update-applies-the-plugin-anew'(lab) {
    /** @type {string[]} */
    const log = []
    const { fiber } = await configurable(lab, log)
    await fiber.update({ given: 2, usual: 3 })
    await fiber.await()
    return { log: log.slice(1) }
  },

  async 'invalid-update-leaves-it-running'(lab) {
    /** @type {string[]} */
    const log = []
    const { fiber } = await configurable(lab, log)
    const outcome = await verdictOn(() => fiber.update({ given: 'text' }))
    await nextTick()
    return { outcome, log: log.slice(1) }
  },

  /** Steps are `load NAME`, `prepend NAME` and `unload NAME`. After each, the order in which listeners run. */
  async 'listeners-agree-with-the-model'(lab, steps) {
    const loaded = new Map()
    const answers = []
    for (const step of steps) {
      const [verb, name] = step.split(' ')
      await loaded.get(name)?.unload()
      if (verb !== 'unload') {
        const plugin = await lab.plugin([])
        plugin.scope.on('conformance/event', (next) => [name, ...next()], { prepend: verb === 'prepend' })
        loaded.set(name, plugin)
      }
      answers.push(lab.ctx.waterfall('conformance/event', () => []).join(' '))
    }
    return { answers }
  },

  /** Steps are `load NAME` and `unload NAME`. Each plugin needs the one before it in the alphabet. */
  async 'services-agree-with-the-model'(lab, steps) {
    const [fibers, active] = [new Map(), new Set()]
    const answers = []
    for (const step of steps) {
      const [verb, name] = step.split(' ')
      await fibers.get(name)?.dispose()
      /** @type {Listener} */
      const apply = (ctx) => {
        ctx.provide(`probe_${name}`, {})
        active.add(name)
        ctx.effect(() => () => active.delete(name))
      }
      const needs = name === 'a' ? [] : [`probe_${String.fromCharCode(name.charCodeAt(0) - 1)}`]
      if (verb === 'load') fibers.set(name, lab.load({ inject: needs, apply }))
      await nextTick()
      answers.push([...active].sort().join(' '))
    }
    return { answers }
  },

  async 'agent-and-session-are-announced'(lab) {
    await lab.model()
    /** @type {string[]} */
    const heard = []
    for (const event of ['session/created', 'agent/created', 'agent/disposed', 'session/disposed']) {
      await lab.on(event, () => void heard.push(event))
    }
    await (await lab.openAgent()).dispose()
    return { heard: [...heard] }
  },

  async 'status-brackets-the-turn'(lab) {
    await lab.agent()
    const heard = await lab.hear('agent/status', ({ status }) => status)
    await lab.turn()
    await nextTick()
    return { heard }
  },

  async 'inbox-is-announced'(lab) {
    const agent = await lab.agent()
    /** @type {string[]} */
    const heard = []
    for (const verb of ['inserted', 'claimed', 'discarded']) {
      await lab.on(`agent/inbox/${verb}`, ({ message }) =>
        heard.push(...marksIn(message).map((word) => `${verb} ${word}`)),
      )
    }
    await lab.turn()
    agent.inject(userMessage(mark('unread'), injectedSource(agent.session)))
    agent.cancel({ kind: 'user' })
    return { heard }
  },

  async 'injected-message-waits-for-a-turn'(lab) {
    const [agent, model] = [await lab.agent(), await lab.model()]
    const earlier = model.requests.length
    agent.inject(userMessage(mark('injected'), injectedSource(agent.session)))
    await agent.whenIdle()
    const requests = model.requests.length - earlier
    return { requests, shown: marksIn((await lab.turn()).last.messages).slice(-2) }
  },

  async 'stopping-listener-can-prolong-the-turn'(lab) {
    const agent = await lab.agent()
    const more = [userMessage(mark('go on'), injectedSource(agent.session))]
    await lab.on('agent/turn-stopping', () => {
      for (const message of more.splice(0)) agent.steer(message)
    })
    const earlier = lab.logged(agent, 'turn/start').length
    const { reason, last } = await lab.turn()
    await nextTick()
    return { reason, turns: lab.logged(agent, 'turn/start').length - earlier, shownLast: marksIn(last.messages).at(-1) }
  },
}
