// The host's own types differ by version, and whether it honours them is what is being tested.
import type { Lab } from './lab.mjs'

export type Listener = (...args: any[]) => any
type Plain = string | number | boolean | null | undefined | AbortSignal | Uint8Array
export type Value = Plain | Listener | Value[] | { [key: string]: Value }
/** A service, or a plugin's context. */
export type Methods = Record<string, (...args: Value[]) => any>
/** A plugin's context, with the services that it has injected. */
export type Scope = Methods & Record<string, Methods>

/** Does what a plugin would do, and returns what came of it. */
export type Experiment = (lab: Lab, input: any) => Promise<object>
export type Experiments = Record<string, Experiment>
