// Copies the packages inside the wheel's executable to disk, so that any Node can run them.
import fs from 'node:fs'
import path from 'node:path'

export const name = 'conformance-export-tree'

/**
 * `fs.cpSync` does not see the executable's virtual file system.
 * @type {(from: string, to: string) => void}
 */
function copy(from, to) {
  const stat = fs.statSync(from)
  if (!stat.isDirectory()) return fs.writeFileSync(to, fs.readFileSync(from), { mode: stat.mode | 0o644 })
  fs.mkdirSync(to)
  for (const entry of fs.readdirSync(from)) copy(path.join(from, entry), path.join(to, entry))
}

/** @type {(ctx: unknown, config: { destination: string }) => void} */
export function apply(_ctx, { destination }) {
  let root = path.dirname(process.argv[1])
  while (!fs.existsSync(path.join(root, 'node_modules/@deepseek-ai/dsh'))) {
    if (root === path.dirname(root)) throw new Error('the executable holds no @deepseek-ai/dsh')
    root = path.dirname(root)
  }
  copy(root, path.join(destination, 'tree'))
  fs.writeFileSync(path.join(destination, 'node-version'), process.versions.node)
  process.exit(0)
}
