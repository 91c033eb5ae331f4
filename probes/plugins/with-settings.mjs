// A plugin with settings. It is copied into the profile, since only a row there can be written to.
const SCHEMA_PACKAGE = '@deepseek-ai/schemastery'
// If the package is gone, only the contracts about settings are to fail, and not the boot.
const { default: z } = await import(SCHEMA_PACKAGE).catch(() => ({}))

/** From 0.2.1 only a volatile field can be written. @param {any} field */
const writable = (field) => field.volatile?.() ?? field

export const name = 'conformance-settings'
export const inject = ['settings']
export const Config = z?.object({
  size: writable(z.number().default(1)),
  word: writable(z.string().default('usual')),
  token: writable(z.string().role('secret')),
})

let applied = 0

/** @type {(ctx: any, config: any) => void} */
export function apply(ctx, config) {
  applied += 1
  /** @type {string[]} */
  const told = []
  const section = Config && ctx.settings.register?.(name, Config, { base: config })
  const read = () => section?.get() ?? { size: config.size.get(), word: config.word.get() }
  const note = () => void told.push(read().word)
  if (section) section.watch(note)
  else ctx.on('loader/volatile-update', note)
  ctx.provide('conformanceSettings', { read, told, applied: () => applied })
}
