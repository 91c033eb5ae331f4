import { record } from '../record.cjs'

export const name = 'conformance-unloadable'

export function apply() {
  record('probe/loaded', { plugin: 'unloadable' })
  throw new Error('this plugin fails on purpose')
}
