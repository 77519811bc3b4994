// Every string goes into the page through these, as text and never as markup.

/** @param {string} id */
export function byId(id) {
  const found = document.getElementById(id);
  if (!found) throw new Error(`the page has no #${id}`);
  return found;
}

/** @param {string} id */
export function inputById(id) {
  return /** @type {HTMLInputElement} */ (byId(id));
}

/**
 * @param {string} tag
 * @param {Record<string, string | number | null | undefined>} attributes Null ones are left out.
 * @param {(Node | string)[]} children
 */
export function element(tag, attributes, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== null && value !== undefined) setAttribute(made, name, String(value));
  }
  made.append(...children);
  return made;
}

/**
 * @param {HTMLElement} target
 * @param {string} name
 * @param {string} value
 */
function setAttribute(target, name, value) {
  // The page's security policy allows a style only through the property.
  if (name === "style") target.style.cssText = value;
  else if (target.getAttribute(name) !== value) target.setAttribute(name, value);
}

/**
 * Makes `parent` hold `wanted`, and keeps the nodes that it can, so that a click, a selection or a
 * folded section survives an update.
 * @param {Node} parent
 * @param {Node[]} wanted
 */
export function patch(parent, wanted) {
  for (const extra of [...parent.childNodes].slice(wanted.length)) extra.remove();

  wanted.forEach((node, index) => {
    const old = parent.childNodes[index];
    if (!old) parent.appendChild(node);
    else if (isAlike(old, node)) patchElement(/** @type {HTMLElement} */ (old), node);
    else if (!old.isEqualNode(node)) old.replaceWith(node);
  });
}

/**
 * @param {Node} old
 * @param {Node} node
 * @returns {node is HTMLElement}
 */
function isAlike(old, node) {
  if (!(old instanceof HTMLElement && node instanceof HTMLElement)) return false;
  return old.tagName === node.tagName && old.dataset.key === node.dataset.key;
}

/**
 * @param {HTMLElement} old
 * @param {HTMLElement} wanted
 */
function patchElement(old, wanted) {
  for (const name of new Set([...old.getAttributeNames(), ...wanted.getAttributeNames()])) {
    const value = wanted.getAttribute(name);
    if (name === "open") continue;
    if (value === null) old.removeAttribute(name);
    else setAttribute(old, name, value);
  }
  patch(old, [...wanted.childNodes]);
}

/**
 * @param {string} id
 * @param {string} text
 */
export function setText(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

/**
 * @param {string} id
 * @param {boolean} pressed
 */
export function setPressed(id, pressed) {
  setAttribute(byId(id), "aria-pressed", String(pressed));
}

/**
 * Calls `action` with the `data-NAME` of whatever is clicked, or has Enter pressed on it.
 * @param {string} name
 * @param {(value: string) => void} action
 */
export function onActivate(name, action) {
  /** @param {Event} event */
  const activate = (event) => {
    const holder = event.target instanceof Element && event.target.closest(`[data-${name}]`);
    if (holder) action(holder.getAttribute(`data-${name}`) ?? "");
  };

  document.addEventListener("click", activate);
  document.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && event.target instanceof HTMLTableRowElement) activate(event);
  });
}

/**
 * @param {string[]} columns
 * @param {HTMLElement[]} rows
 * @param {string} [className]
 */
export function table(columns, rows, className) {
  const heading = element("tr", {}, ...columns.map((name) => element("th", {}, name)));
  const body = element("tbody", {}, ...rows);
  return element("table", { class: className }, element("thead", {}, heading), body);
}

/** @param {string} text */
export function note(text) {
  return element("p", { class: "note" }, text);
}

/**
 * @param {number} width
 * @param {number} height
 */
export function blankCanvas(width, height) {
  return contextOf(Object.assign(document.createElement("canvas"), { width, height }));
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {CanvasRenderingContext2DSettings} [settings]
 */
export function contextOf(canvas, settings) {
  const context = canvas.getContext("2d", settings);
  if (!context) throw new Error("this browser cannot draw on a canvas");
  return context;
}
