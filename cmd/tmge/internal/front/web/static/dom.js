// Making elements. Text only ever goes in as text nodes, so a name cannot become markup.

/** @typedef {Node | string | false | undefined} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} attributes
 * @param {Child[]} children
 */
export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  fill(made, ...children);
  return made;
}

/**
 * Replaces an element's children, leaving out those that are false, undefined or empty.
 * @param {Element} parent
 * @param {Child[]} children
 */
export function fill(parent, ...children) {
  parent.replaceChildren(...children.flatMap((child) => child || []));
}

/**
 * Sets an element's text only if it differs, so that a screen reader does not repeat it.
 * @param {Element} target
 * @param {string | number} text
 */
export function write(target, text) {
  if (target.textContent !== String(text)) target.textContent = String(text);
}

/** Returns one of the pictures that art.css names. @param {string} name */
export function art(name, className = "") {
  return element("i", { class: `art ${className}`, "data-art": name });
}

/**
 * @param {Child | Child[]} label
 * @param {() => unknown} press
 * @param {Record<string, string>} attributes With data-key, that key presses it too.
 */
export function button(label, press, attributes = {}) {
  const made = element("button", { type: "button", ...attributes }, ...[label].flat());
  made.addEventListener("click", press);
  return made;
}

/** Returns an element that the page's template has. @param {string} id */
export function byID(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}
