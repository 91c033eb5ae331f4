// Before the host stores an attachment, it opens every folder above its home to sync it. Confined, it may not:
// the right to open a folder would be the right to list all below it. So it gets the throwaway root in their place.
'use strict'
const { promises } = require('node:fs')
const path = require('node:path')
const { around } = require('./around.cjs')
const { launch } = require('./launch.cjs')

const { open } = promises

/** @param {unknown} file */
const isAboveTheHome = (file) => typeof file === 'string' && launch.root.startsWith(path.join(file, path.sep))

around(promises, 'open', (_self, [file, flags], proceed) =>
  isAboveTheHome(file) ? proceed().catch(() => open(launch.root, flags)) : proceed(),
)
