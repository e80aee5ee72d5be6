// The report's filters, keys and theme. Which panel is open is the URL's fragment.

/** @type {(selector: string, within?: ParentNode) => HTMLElement[]} */
const all = (selector, within = document) =>
  [...within.querySelectorAll(selector)].filter((found) => found instanceof HTMLElement);

const search = /** @type {HTMLInputElement} */ (all("#search")[0]);
const [theme] = all("#theme");
const [shown] = all("#shown");
const filters = all("#filters button");
const panels = all(".panel");
const marks = all("mark");

/** The link by which the open panel was reached. @type {HTMLElement | undefined} */
let origin;

/** @type {(link: HTMLElement) => string} */
const targetOf = (link) => link.getAttribute("href")?.slice(1) ?? "";

/** @param {string} anchor */
function show(anchor) {
  // Replaced, so that Back leaves the report and does not replay every click.
  location.replace(`#${encodeURIComponent(anchor)}`);
  highlight();
}

function highlight() {
  const open = document.querySelector(".panel:target")?.id;
  for (const mark of marks) mark.classList.toggle("selected", mark.dataset.for === open);
  const labels = all("mark.selected > .label");
  (labels.find((label) => label === origin) ?? labels[0])?.scrollIntoView({ block: "nearest" });
}

function close() {
  show("closed");
  origin?.focus({ preventScroll: true });
}

/** Opens the next or the previous claim among those that the filters leave. @param {1 | -1} step */
function move(step) {
  const links = all("article a[href]").filter((link) => link.checkVisibility());
  const open = document.querySelector(".panel:target")?.id;
  const anchors = [...new Set(links.map(targetOf))];
  const from = anchors.indexOf(open ?? "");
  const next = anchors.at((from < 0 ? Math.min(step, 0) : from + step) % anchors.length);
  if (next === undefined) return;
  origin = links.find((link) => targetOf(link) === next);
  show(next);
  origin?.scrollIntoView({ block: "nearest" });
}

function filter() {
  const statuses = filters.filter((it) => it.ariaPressed === "true").map((it) => it.dataset.status);
  const words = search.value.trim().toLowerCase();
  const isFiltering = statuses.length > 0 || words !== "";
  const matching = panels
    .filter((panel) => statuses.length === 0 || statuses.includes(panel.dataset.status))
    .filter((panel) => panel.textContent?.toLowerCase().includes(words));
  const kept = new Set(matching.map((panel) => panel.id));

  for (const mark of marks) mark.classList.toggle("filtered", !kept.has(mark.dataset.for ?? ""));
  for (const link of all(".entries a")) link.hidden = !kept.has(targetOf(link));
  for (const article of all("article")) {
    article.hidden = isFiltering && !all("a", article).some((link) => kept.has(targetOf(link)));
    for (const link of all(`nav a[href="#${article.id}"]`)) link.hidden = article.hidden;
  }
  shown.textContent = isFiltering ? `${kept.size} of ${panels.length} shown` : "";
}

for (const button of filters) {
  button.addEventListener("click", () => {
    button.ariaPressed = String(button.ariaPressed !== "true");
    filter();
  });
}
search.addEventListener("input", filter);

theme.addEventListener("click", () => {
  const { style } = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  style.colorScheme = (style.colorScheme || system) === "dark" ? "light" : "dark";
});

addEventListener("click", (event) => {
  if (!(event.target instanceof Element) || event.ctrlKey || event.metaKey) return;
  const hit = event.target.closest("mark:not(.filtered), .entries a, .close");
  if (!(hit instanceof HTMLElement)) return;
  event.preventDefault();
  if (hit.matches(".close")) return close();
  origin = hit.matches("a") ? hit : all(".label", hit)[0];
  show(hit.dataset.for ?? targetOf(hit));
});

addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key === "Escape") return close();
  if (event.target === search && event.key !== "Enter") return;
  if (event.key === "j" || event.target === search) move(1);
  else if (event.key === "k") move(-1);
  else if (event.key === "/") search.focus();
  else return;
  event.preventDefault();
});

addEventListener("hashchange", highlight);
addEventListener("load", highlight);
search.hidden = theme.hidden = false;
