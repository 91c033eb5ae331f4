// The harness's line to the probe: one JSON request per line, one reply each.
import { connect } from 'node:net'
import { createInterface } from 'node:readline'
import { describe, jsonLine } from '../record.cjs'

/** @type {(port: number, actions: import('./types.mjs').Actions) => void} */
export function serve(port, actions) {
  const socket = connect({ port, host: '127.0.0.1', noDelay: true })
  /** @type {Record<string, (args: any) => unknown>} */
  const known = { ...actions, Ping: () => {}, Detach: () => void socket.unref() }

  const requests = createInterface({ input: socket })
  requests.on('error', () => socket.destroy())
  requests.on('line', async (line) => {
    const { id, action, args } = JSON.parse(line)
    try {
      socket.write(jsonLine({ id, value: await known[action](args) }))
    } catch (error) {
      socket.write(jsonLine({ id, error: describe(error) }))
    }
  })
}
