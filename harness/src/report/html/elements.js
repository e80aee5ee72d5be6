// The parts of the page that the other scripts work on.
/* exported all, one, list, documents, search, anchorOf */

/** @type {(selector: string, within?: ParentNode) => HTMLElement[]} */
const all = (selector, within = document) =>
  [...within.querySelectorAll(selector)].filter((found) => found instanceof HTMLElement);

/** An element that the page always has. @type {(selector: string, within?: ParentNode) => HTMLElement} */
const one = (selector, within = document) =>
  /** @type {HTMLElement} */ (within.querySelector(selector));

const list = one("#list");
const documents = one("#documents");
const search = /** @type {HTMLInputElement} */ (one("#search"));

/** The id of the panel that a link opens. @type {(link: HTMLElement) => string} */
const anchorOf = (link) => link.getAttribute("href")?.slice(1) ?? "";
