// DOM helpers. Text only ever enters the page as text nodes, so no id can become markup.

/** @param {string} id */
export function getElement(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function makeElement(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** @param {Group} group */
export function makeSwatch({ colour, rim }) {
  const dot = makeElement("span", { className: "swatch" });
  dot.style.background = colour;
  dot.style.border = `1px solid ${rim}`;
  return dot;
}

/**
 * A button that looks like a link.
 * @param {string} words
 * @param {() => void} onclick
 */
export function makeLinkButton(words, onclick) {
  return makeElement("button", { className: "plain", onclick }, words);
}

/**
 * @param {string} id of a button
 * @param {() => void} action
 */
export function setClickHandler(id, action) {
  getElement(id).onclick = action;
}

/**
 * @param {string} id
 * @param {string} title
 * @param {Node[]} content
 */
export function makePanel(id, title, ...content) {
  return makeElement(
    "div",
    { id },
    makeElement("div", { className: "heading" }, makeElement("h4", {}, title)),
    ...content
  );
}

/** @type {Map<HTMLElement, Promise<unknown>>} */
const pendingTasks = new Map();

/**
 * Tells screen readers that an element is not ready, until its latest work is done.
 * @param {HTMLElement} element
 * @param {Promise<unknown>} task
 */
export function markBusyUntil(element, task) {
  pendingTasks.set(element, task);
  element.setAttribute("aria-busy", "true");
  task.finally(() => {
    if (pendingTasks.get(element) !== task) return;
    pendingTasks.delete(element);
    element.removeAttribute("aria-busy");
  });
}

/**
 * Resolves when the pending tasks of all elements but `excluded` have settled.
 * @param {HTMLElement} excluded
 */
export function waitForTasks(excluded) {
  return Promise.allSettled([...pendingTasks].filter(([element]) => element !== excluded).map(([, task]) => task));
}

/**
 * Keeps an element where it is on the screen while `change` makes what is above it taller or shorter.
 * @param {HTMLElement} element
 * @param {() => void} change
 */
export function preserveScrollAnchor(element, change) {
  const getTop = () => element.getBoundingClientRect().top + scrollY;
  let top = getTop();
  const restoreOffset = () => {
    scrollBy(0, getTop() - top);
    top = getTop();
  };
  // The heatmap and the closest genes come a moment later. The browser's own anchoring would move the page twice.
  document.body.style.overflowAnchor = "none";
  change();
  restoreOffset();
  const observer = new ResizeObserver(restoreOffset);
  observer.observe(document.body);
  waitForTasks(element).then(() => {
    restoreOffset();
    observer.disconnect();
    document.body.style.overflowAnchor = "";
  });
}
