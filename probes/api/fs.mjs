import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import path from 'node:path'
import { IMAGE, image } from './image.mjs'
import { codeOf, fail, mark, marksIn, signal } from './observe.mjs'

/** @import { Lab } from './lab.mjs' */
/** @import { Experiments } from './types.js' */

export const inject = ['fs', 'attachments']

/** Outside the temporary folder, which the policy allows too; and not even a broken host can write there. */
const UNWRITABLE = '/proc/conformance.txt'

/** A new folder in the workspace. @type {(lab: Lab, files?: Record<string, string>) => { cwd: string, at: (name: string) => Promise<any>, holds: (name: string) => string[] }} */
function folder(lab, files = {}) {
  const cwd = mkdtempSync(path.join(process.cwd(), '文件 '))
  lab.atEnd(() => rmSync(cwd, { recursive: true }))
  for (const [name, text] of Object.entries(files)) writeFileSync(path.join(cwd, name), text)
  return {
    cwd,
    at: (name) => lab.ctx.fs.resolve(name, { cwd }),
    holds: (name) => marksIn(readFileSync(path.join(cwd, name), 'utf8')),
  }
}

/** @type {Experiments} */
export const experiments = {
  async 'path-is-resolved-against-cwd'(lab) {
    const { at } = folder(lab, { 'a.txt': mark('text') })
    return { read: marksIn(await lab.ctx.fs.readText(await at('a.txt'))) }
  },

  async 'missing-file-is-told-apart'(lab) {
    const [{ fs }, target] = [lab.ctx, await folder(lab).at('none.txt')]
    return { stat: typeof (await fs.stat(target)), read: await codeOf(() => fs.readText(target)) }
  },

  async 'binary-file-is-not-text'(lab) {
    const target = await folder(lab, { 'a.bin': 'a\0b' }).at('a.bin')
    return { read: await codeOf(() => lab.ctx.fs.readText(target)) }
  },

  async 'listing-gives-names-and-types'(lab) {
    const { cwd, at } = folder(lab, { 'a.txt': '' })
    mkdirSync(path.join(cwd, 'b'))
    /** @type {any[]} */
    const entries = await lab.ctx.fs.listDir(await at('.'))
    return { entries: entries.map(({ name, type }) => `${name} ${type}`).sort() }
  },

  async 'byte-limit-is-exact'(lab) {
    const [{ fs }, target] = [lab.ctx, await folder(lab, { 'a.bin': '1234' }).at('a.bin')]
    return {
      atLimit: await codeOf(() => fs.readBytes(target, signal(), 4)),
      pastLimit: await codeOf(() => fs.readBytes(target, signal(), 3)),
    }
  },

  async 'write-makes-missing-folders'(lab) {
    const { at, holds } = folder(lab)
    await lab.ctx.fs.writeText(await at('a/b/c.txt'), mark('new'))
    return { holds: holds('a/b/c.txt') }
  },

  async 'stale-write-is-refused'(lab) {
    const [{ fs }, { at, holds }] = [lab.ctx, folder(lab, { 'a.txt': mark('first') })]
    const target = await at('a.txt')
    const intent = { kind: 'replaceIfVersion', version: (await fs.stat(target)).version }
    const write = (/** @type {string} */ word) => codeOf(() => fs.writeText(target, mark(word), intent))
    return { current: await write('second'), stale: await write('third'), holds: holds('a.txt') }
  },

  async 'create-does-not-overwrite'(lab) {
    const { at, holds } = folder(lab, { 'a.txt': mark('old') })
    const target = await at('a.txt')
    const code = await codeOf(() => lab.ctx.fs.writeText(target, mark('new'), { kind: 'createIfAbsent' }))
    return { code, holds: holds('a.txt') }
  },

  async 'policy-limits-writes'(lab) {
    const inside = folder(lab, { 'a.txt': mark('old') })
    /** @type {(target: any, mode: string) => Promise<string>} */
    const write = (target, mode) =>
      codeOf(() => lab.ctx.fs.writeText(target, mark(mode), undefined, signal(), { mode, workspaceRoot: inside.cwd }))
    const target = await inside.at('a.txt')
    return {
      inWorkspace: await write(target, 'workspace-write'),
      readOnly: await write(target, 'read-only'),
      outside: await write(await lab.ctx.fs.resolve(UNWRITABLE), 'workspace-write'),
      holds: inside.holds('a.txt'),
    }
  },

  async 'intent-listener-can-stop-a-tool'(lab) {
    const { cwd, holds } = folder(lab, { 'a.txt': mark('old') })
    const file = { file_path: path.join(cwd, 'a.txt') }
    for (const event of ['fs/write-intent', 'fs/edit-intent']) await lab.on(event, fail)
    const calls = [
      { name: 'read', args: file },
      { name: 'edit', args: { ...file, old_string: 'old', new_string: 'edited' } },
      { name: 'write', args: { ...file, content: mark('written') } },
    ]
    await lab.turn(calls)
    return { holds: holds('a.txt'), asked: [...lab.touched].filter((name) => name.endsWith('-intent')) }
  },

  async 'tools-announce-what-they-observe'(lab) {
    const file = { file_path: path.join(folder(lab).cwd, 'a.txt') }
    const heard = await lab.hear('fs/observed', (_, observation, exec) => `${exec.name} ${observation.kind}`)
    await lab.turn([
      { name: 'read', args: file },
      { name: 'write', args: { ...file, content: 'text' } },
      { name: 'read', args: file },
    ])
    return { heard }
  },

  async 'saved-image-can-be-read'(lab) {
    const { attachments } = lab.ctx
    const { ref, data } = await attachments.readImage(await attachments.saveImage(image(3)))
    return { isBytes: data instanceof Uint8Array, isWhole: data.length === ref.bytes, size: [ref.width, ref.height] }
  },

  async 'equal-images-share-an-id'(lab) {
    /** @type {string[]} */
    const ids = []
    for (const width of [1, 2, 1]) ids.push((await lab.ctx.attachments.saveImage(image(width))).attachmentId)
    return { firstWithThatId: ids.map((id) => ids.indexOf(id)) }
  },

  async 'image-name-loses-its-folders'(lab) {
    return { name: (await lab.ctx.attachments.saveImage({ ...IMAGE, name: '/home/a\\b/c.png' })).name }
  },

  async 'bad-image-is-refused'(lab) {
    const { attachments } = lab.ctx
    const ref = await attachments.saveImage(IMAGE)
    return {
      wrongType: await codeOf(() => attachments.saveImage({ ...IMAGE, mediaType: 'image/jpeg' })),
      otherBytes: await codeOf(() => attachments.saveImage({ ...IMAGE, data: new Uint8Array([1, 2, 3]) })),
      unknownId: await codeOf(() => attachments.readImage({ ...ref, attachmentId: `sha256:${'0'.repeat(64)}` })),
    }
  },
}
