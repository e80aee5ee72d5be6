// Opens, closes and steps through the panels. Which one is open is the URL's fragment.

const actions = one(".actions", document.importNode(/** @type {HTMLTemplateElement} */ (one("#actions")).content, true));

/** The link, in the list or a document, by which the open panel was reached. @type {HTMLElement | undefined} */
let openedFrom;

/** @type {() => HTMLElement | undefined} */
const openPanel = () => all("aside > :target")[0];

/** The links to panels that are not hidden. @type {(within: HTMLElement) => HTMLElement[]} */
const linksIn = (within) => all("a[href]", within).filter((link) => !link.closest("[hidden]"));

/** @type {(within: HTMLElement, anchor?: string) => HTMLElement | undefined} */
const linkTo = (within, anchor) => linksIn(within).find((link) => anchorOf(link) === anchor);

/** @param {string} anchor @param {HTMLElement | undefined} link */
function goTo(anchor, link) {
  openedFrom = link;
  // Replaced, so that Back leaves the report and does not replay every click.
  location.replace(`#${encodeURIComponent(anchor)}`);
  followFragment();
}

/** Selects the open panel's sentence and brings it into view, or says that the link leads nowhere. */
function followFragment() {
  const panel = openPanel();
  const named = !panel && /^#(claim|unclaimed)-(.*)/.exec(location.hash);
  const notice = Object.assign(one("#gone"), { hidden: !named });
  if (named) {
    const what = named[1] === "claim" ? `The claim ${new URLSearchParams(`id=${named[2]}`).get("id")}` : "The unclaimed text";
    notice.textContent = `${what} that this link names is gone: this report does not have it.`;
  }
  for (const element of all(".selected")) element.classList.remove("selected");
  document.documentElement.classList.toggle("panel-open", Boolean(panel));
  if (!panel) return;
  for (const unbuilt of all("noscript", panel)) unbuilt.outerHTML = unbuilt.textContent ?? "";

  if (!openedFrom || anchorOf(openedFrom) !== panel.id) {
    if (!linkTo(list, panel.id) && documents.hidden) setFilters({});
    openedFrom = linkTo(documents, panel.id) ?? linkTo(list, panel.id);
  }
  const id = CSS.escape(panel.id);
  for (const element of all(`[data-for="${id}"], .entries [href="#${id}"]`)) element.classList.add("selected");
  const isInList = list.contains(openedFrom ?? null);
  one("[data-action=back]", actions).hidden = list.hidden || isInList;
  one("[data-action=locate]", actions).hidden = !isInList;
  one("[data-action=rerun]", actions).hidden = !panel.querySelector(".rerun");
  one("[role=status]", actions).textContent = "";
  if (!panel.contains(actions)) one("dl", panel).after(actions);
  openedFrom?.scrollIntoView({ block: "nearest" });
}

/** Closes the panel, and puts the focus on `link` where it can be seen. @param {HTMLElement | undefined} link */
function closePanel(link) {
  goTo("closed", link);
  link?.focus({ preventScroll: true });
  link?.scrollIntoView({ block: "nearest" });
}

/** Opens the next or the previous entry, in the list or in the documents. @param {1 | -1} step */
function stepThrough(step) {
  const links = linksIn(documents.hidden || list.contains(openedFrom ?? null) ? list : documents);
  const anchors = [...new Set(links.map(anchorOf))];
  const from = anchors.indexOf(openPanel()?.id ?? "");
  const next = anchors.at((from < 0 ? Math.min(step, 0) : from + step) % anchors.length);
  if (next !== undefined) goTo(next, links.find((link) => anchorOf(link) === next));
}

function backToList() {
  showList();
  closePanel(linkTo(list, openPanel()?.id) ?? linksIn(list)[0] ?? list);
}

function showInDocument() {
  const anchor = openPanel()?.id ?? "";
  documents.hidden = false;
  const links = linksIn(documents).filter((link) => anchorOf(link) === anchor);
  // Of a table's rows, the one to show is the first that has the claim's own status.
  const status = openPanel()?.dataset.status;
  goTo(anchor, links.find((link) => link.parentElement?.dataset.status === status) ?? links[0]);
}

one("[data-action=back]", actions).addEventListener("click", backToList);
one("[data-action=locate]", actions).addEventListener("click", showInDocument);

addEventListener("click", (event) => {
  if (!(event.target instanceof Element) || event.ctrlKey || event.metaKey) return;
  const hit = event.target.closest("[data-for], .entries a, .close, #to-failures");
  if (!(hit instanceof HTMLElement)) return;
  event.preventDefault();
  if (hit.matches(".close")) {
    closePanel(openedFrom);
  } else if (hit.matches("#to-failures")) {
    setFilters({});
    backToList();
  } else if (hit.dataset.for) {
    const labels = all(".label", hit.closest("tr") ?? hit);
    goTo(hit.dataset.for, labels.find((label) => anchorOf(label) === hit.dataset.for));
  } else {
    goTo(anchorOf(hit), hit);
  }
});

addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key === "Escape" && openPanel()) closePanel(openedFrom);
  else if (event.target === search && event.key !== "Enter") return;
  else if (event.key === "j" || event.target === search) stepThrough(1);
  else if (event.key === "k") stepThrough(-1);
  else if (event.key === "/") search.focus();
  else return;
  event.preventDefault();
});

// After a reload the browser would scroll to where it was, which need not be the open claim.
history.scrollRestoration = "manual";
addEventListener("hashchange", followFragment);
addEventListener("load", followFragment);
