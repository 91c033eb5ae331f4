// Answers the harness's questions about what is on the screen.
{
  const watch = window.conformance
  const PRESSABLE = 'button, [role=button], [role=switch], [role=tab], input[type=checkbox]'
  /** @type {WeakMap<EventTarget, Function>} */
  const clickListeners = new WeakMap()
  const pressed = new Set()

  EventTarget.prototype.addEventListener = new Proxy(EventTarget.prototype.addEventListener, {
    apply(add, target, args) {
      if (args[0] === 'click' && target instanceof Element) clickListeners.set(target, args[1])
      return Reflect.apply(add, target, args)
    },
  })

  /** What React keeps on an element under a key with a random end. @type {(element: Element, prefix: string) => any} */
  const reactsOwn = (element, prefix) =>
    Reflect.get(element, Object.keys(element).find((key) => key.startsWith(prefix)) ?? prefix)

  /** The plugin's entry that an element is drawn by. @param {Element} element */
  function entryOf(element) {
    for (let fiber = reactsOwn(element, '__reactFiber'); fiber; fiber = fiber.return) {
      if (watch.entries.has(fiber.type)) return watch.entries.get(fiber.type)
    }
    return undefined
  }

  /** @param {Element} element */
  const isShown = (element) =>
    element.checkVisibility({ visibilityProperty: true }) && element.getClientRects().length > 0

  /** @type {(root?: Document | ShadowRoot) => Element[]} */
  const allElements = (root = document) =>
    [...root.querySelectorAll('*')].flatMap((each) =>
      each.shadowRoot ? [each, ...allElements(each.shadowRoot)] : each,
    )

  /** Each of the plugin's entries that is in the window, with the box around it. */
  watch.shownEntries = () => {
    const boxes = new Map()
    for (const element of watch.entries.size > 0 ? allElements().filter(isShown) : []) {
      const [name, { left, top, right, bottom }] = [entryOf(element), element.getBoundingClientRect()]
      if (!name || right <= 0 || bottom <= 0 || left >= innerWidth || top >= innerHeight) continue
      const [a, b, c, d] = boxes.get(name) ?? [left, top, right, bottom]
      boxes.set(name, [Math.min(a, left), Math.min(b, top), Math.max(c, right), Math.max(d, bottom)])
    }
    return [...boxes].map(([name, box]) => ({ ...name, box }))
  }

  /** A client may catch an error of the host's or of the engine's, and show that in place of its content. */
  const SHOWN_ERROR = /(typert: |Cannot read properties of |\S+ is not a function|cannot get property ").*/

  /** Those that have drawn something, whether or not the host has folded it away. */
  watch.drawnEntries = () => {
    const drawn = new Map()
    for (const element of watch.entries.size > 0 ? allElements() : []) {
      const name = entryOf(element)
      if (name && !drawn.get(name)) drawn.set(name, SHOWN_ERROR.exec(textOf(element))?.[0])
    }
    return [...drawn].map(([name, error]) => ({ ...name, error }))
  }

  /** Opens the host's folds around the plugin's entries, as a search in the page would. */
  watch.unfold = () => {
    const folds = [...document.querySelectorAll('[hidden=until-found]')]
    const around = folds.filter((fold) => !entryOf(fold) && [...fold.querySelectorAll('*')].some(entryOf))
    for (const fold of around) fold.dispatchEvent(new Event('beforematch', { bubbles: true }))
    return around.length > 0
  }

  /** A plugin may also draw outside any slot. Then the text of the handler gives it away. @param {HTMLElement} button */
  function hasOwnHandler(button) {
    const handler = reactsOwn(button, '__reactProps')?.onClick ?? clickListeners.get(button) ?? button.onclick
    const text = typeof handler === 'function' ? Function.prototype.toString.call(handler) : ''
    return text.length > 20 && watch.source.includes(text)
  }

  /** Those that have not been pressed, each with a key that outlasts a redraw. */
  function ownButtons() {
    const buttons = /** @type {HTMLElement[]} */ (allElements().filter((each) => each.matches(PRESSABLE)))
    return buttons
      .filter((button) => isShown(button) && !button.matches(':disabled') && (entryOf(button) || hasOwnHandler(button)))
      .map((button) => {
        const name = entryOf(button) ?? {}
        const label = button.ariaLabel ?? (button.title || button.textContent)
        return { button, name, key: JSON.stringify([name, label?.replaceAll(/\d/g, '')]) }
      })
      .filter(({ key }) => !pressed.has(key))
  }

  watch.hasOwnButtons = () => ownButtons().length > 0

  /** Returns whether there was one left to press. */
  watch.pressNext = () => {
    const [next] = ownButtons()
    if (!next) return false
    pressed.add(next.key)
    watch.record('page/pressed', { ...next.name, number: pressed.size })
    next.button.click()
    return true
  }

  /** What takes the clicks at every point of the element, if anything else does. @param {Element} element */
  watch.coverOf = (element) => {
    element.scrollIntoView({ block: 'nearest' })
    const { left, top, width, height } = element.getBoundingClientRect()
    const card = element.closest('[data-composer-card]') ?? element
    const hits = [0.1, 0.3, 0.5, 0.7, 0.9].map((part) =>
      document.elementFromPoint(left + width * part, top + height / 2),
    )
    const [cover] = hits
    if (!cover || hits.some((hit) => card.contains(hit) && !entryOf(/** @type {Element} */ (hit)))) return null
    const layer = cover.closest('dialog, [role=dialog]') ?? (cover === document.body ? undefined : cover)
    const canBeClosed = Boolean(layer?.querySelector(PRESSABLE)) && !layer?.contains(card)
    return { ...entryOf(cover), element: cover.localName, canBeClosed }
  }

  /** @param {Element} element */
  function textOf(element) {
    const hasText = [...element.childNodes].some((node) => node instanceof Text && node.data.trim())
    const field = element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement
    if (field) return `${element.value} ${element.placeholder}`
    return hasText && !element.matches('script, style') ? String(element.textContent) : ''
  }

  watch.texts = () => [...new Set(allElements().map(textOf))]

  /** Marks what a screenshot must leave out. @param {string[]} texts */
  watch.markPrivate = (texts) => {
    for (const element of allElements())
      element.toggleAttribute('data-conformance-private', texts.includes(textOf(element)))
  }
}
