// Copied into the throwaway home and installed from there, so it imports nothing of the probes.
import { appendFileSync } from 'node:fs'

export const name = 'conformance-linked'

export function apply() {
  const record = { kind: 'plugin/applied', plugin: 'linked', ms: Date.now() }
  appendFileSync(JSON.parse(String(process.env.CONFORMANCE_LAUNCH)).trace, `${JSON.stringify(record)}\n`)
}
