// What the reader chose, kept in the browser.

/**
 * Keeps `chosen` if it is given, and gives the last choice.
 * @param {"language" | "theme"} name
 * @param {string} [chosen]
 */
export function preferred(name, chosen) {
  try {
    if (chosen) localStorage.setItem(`sprague-${name}`, chosen);
    return localStorage.getItem(`sprague-${name}`);
  } catch {
    // A browser that blocks storage leaves the choice to the address.
    return chosen;
  }
}

/**
 * @param {string} linked
 * @param {string} [chosen]
 */
export function chooseTheme(linked, chosen) {
  document.documentElement.dataset.theme = preferred("theme", chosen) ?? linked;
  dispatchEvent(new Event("themechange"));
}

export function otherTheme() {
  const { theme } = document.documentElement.dataset;
  const isDark = theme ? theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  return isDark ? "light" : "dark";
}
