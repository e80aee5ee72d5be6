// The list. It shows the failures above the documents or, under a filter or a search, the
// matching entries in their place.

const filters = all("#filters [data-status]");
const heading = one("#shown");
const failuresHeading = heading.textContent;
const hasFailures = !list.hidden;
const rows = all("li", list).map((item) => {
  const fields = all(".field", item).map((element) => ({ element, text: element.textContent ?? "" }));
  return { item, fields, text: fields.map((field) => field.text).join("\n") };
});

/** Any of the typed words. It captures the match, which so stands at the odd places of a split.
 * @type {RegExp | undefined} */
let anyWord;

/** Highlights a row when it comes into view, since a single letter can match a whole large page. */
const fieldsOf = new Map(rows.map(({ item, fields }) => [/** @type {Element} */ (item), fields]));
const highlighter = new IntersectionObserver((changes) => {
  for (const { target } of changes.filter((change) => change.isIntersecting)) {
    highlighter.unobserve(target);
    fieldsOf.get(target)?.forEach(highlightMatches);
  }
});

/** Shows a field's text with each match inside a `mark`.
 * @param {{element: HTMLElement, text: string}} field */
function highlightMatches({ element, text }) {
  const pieces = anyWord ? text.split(anyWord) : [text];
  if (pieces.length === 1 && element.childElementCount === 0) return;
  const marked = (/** @type {string} */ textContent) =>
    Object.assign(document.createElement("mark"), { className: "hit", textContent });
  element.replaceChildren(...pieces.map((piece, at) => (at % 2 ? marked(piece) : piece)));
}

/** Keeps the entries that have one of the pressed statuses and all of the typed words. */
function showList() {
  const statuses = filters.filter((it) => it.ariaPressed === "true").map((it) => it.dataset.status);
  const words = (search.value.match(/\S+/g) ?? []).map((word) => word.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&"));
  const patterns = words.map((word) => new RegExp(word, "i"));
  anyWord = words.length > 0 ? new RegExp(`(${words.join("|")})`, "i") : undefined;
  const isFiltering = statuses.length > 0 || words.length > 0;

  highlighter.disconnect();
  let count = 0;
  for (const { item, fields, text } of rows) {
    const hasStatus = statuses.length === 0 || statuses.includes(item.dataset.status);
    const matches = hasStatus && patterns.every((pattern) => pattern.test(text));
    item.hidden = isFiltering ? !matches : !("fails" in item.dataset);
    if (item.hidden) continue;
    count += 1;
    for (const { element, text } of fields) element.classList.toggle("matched", anyWord?.test(text) ?? false);
    highlighter.observe(item);
  }
  heading.textContent = isFiltering ? `${count} of ${rows.length} match` : failuresHeading;
  list.hidden = !isFiltering && !hasFailures;
  document.body.classList.toggle("listing", !list.hidden);
  documents.hidden = one("#run-failures").hidden = isFiltering;
  one("#clear").hidden = !isFiltering;
  rememberFilters();
}

/** The history's state survives a reload, and stays out of a copied link. */
function rememberFilters() {
  const pressed = filters.filter((it) => it.ariaPressed === "true").map((it) => it.dataset.status);
  history.replaceState({ pressed, typed: search.value }, "");
}

/** @param {{pressed?: (string | undefined)[], typed?: string}} state */
function setFilters({ pressed = [], typed = "" }) {
  for (const button of filters) button.ariaPressed = String(pressed.includes(button.dataset.status));
  search.value = typed;
  showList();
}

function refilter() {
  showList();
  one("main").scrollTop = 0;
}

for (const button of filters) {
  button.addEventListener("click", () => {
    button.ariaPressed = String(button.ariaPressed !== "true");
    refilter();
  });
}
search.addEventListener("input", refilter);
one("#clear").addEventListener("click", () => {
  setFilters({});
  search.focus();
});
one("nav").addEventListener("click", () => setFilters({}));
addEventListener("hashchange", rememberFilters);

search.hidden = false;
setFilters(history.state ?? {});
