// The buttons that copy, and the one that switches the theme.

/** Copies `text` or, where the browser forbids that, shows it. @param {string} text */
async function copy(text) {
  const status = one("[role=status]", actions);
  try {
    await navigator.clipboard.writeText(text);
    status.textContent = "Copied";
  } catch {
    status.textContent = text;
    getSelection()?.selectAllChildren(status);
  }
}

one("[data-action=link]", actions).addEventListener("click", () => copy(location.href));
one("[data-action=rerun]", actions).addEventListener("click", () => copy(one(".rerun", openPanel()).innerText));

/** Stores the theme if one is given, and returns the stored one. @param {string} [chosen] */
function storedTheme(chosen) {
  try {
    if (chosen) localStorage.setItem("docanary-theme", chosen);
    return localStorage.getItem("docanary-theme") ?? "";
  } catch {
    // A sandboxed frame has no storage, and then the choice lasts until a reload.
    return chosen ?? "";
  }
}

const themeButton = one("#theme");
const rootStyle = document.documentElement.style;
themeButton.addEventListener("click", () => {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  rootStyle.colorScheme = storedTheme((rootStyle.colorScheme || system) === "dark" ? "light" : "dark");
});
rootStyle.colorScheme = storedTheme();
themeButton.hidden = false;
