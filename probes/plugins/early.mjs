// Imports nothing, like the smallest real plugin: an import would give the host's services time to start.
export const name = 'conformance-early'

/** @param {import('../driver/types.mjs').Context} ctx */
export function apply(ctx) {
  const { createRequire } = process.getBuiltinModule('node:module')
  const { record } = createRequire(import.meta.url)('../record.cjs')
  record('plugin/applied', { plugin: 'early', llm: ctx.get('llm') !== undefined })
  ctx.plugin({
    name: 'conformance-needs-llm',
    inject: ['llm'],
    /** @param {import('../driver/types.mjs').Context} child */
    apply: (child) => record('plugin/applied', { plugin: 'needs-llm', llm: child.get('llm') !== undefined }),
  })
}
