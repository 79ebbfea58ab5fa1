// Builds elements. Text only ever becomes text nodes, and the linter forbids `innerHTML`.

/** @typedef {Node | string | false | null | undefined} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string | Partial<HTMLElementTagNameMap[Tag]>} properties A string is the class.
 * @param {Child[]} children
 */
export function element(tag, properties = {}, ...children) {
  const made = document.createElement(tag);
  Object.assign(made, typeof properties === "string" ? { className: properties } : properties);
  fill(made, ...children);
  return made;
}

/**
 * @param {Element} parent
 * @param {Child[]} children
 */
export function fill(parent, ...children) {
  parent.replaceChildren(...children.flatMap((child) => (child ? [child] : [])));
}

/**
 * @template {HTMLElement} Kind
 * @param {string} id
 * @param {new () => Kind} kind
 */
export function byId(id, kind) {
  const found = document.getElementById(id);
  if (found instanceof kind) return found;
  throw new TypeError(`the page has no #${id}`);
}

/**
 * @param {string} text
 * @param {() => void} onclick
 * @param {Partial<HTMLButtonElement>} [properties]
 */
export function button(text, onclick, properties) {
  return element("button", { type: "button", onclick, ...properties }, text);
}

/**
 * Buttons of which one is pressed.
 * @param {string} label
 * @param {Record<string, string>} names
 * @param {string} chosen
 * @param {(value: string) => void} choose
 */
export function segmented(label, names, chosen, choose) {
  const group = element("div", { className: "segmented", role: "group", ariaLabel: label });
  for (const [value, name] of Object.entries(names)) {
    const pick = () => {
      if (value === chosen) return;
      chosen = value;
      press(group, value);
      choose(value);
    };
    group.append(button(name, pick, { value }));
  }
  press(group, chosen);
  return group;
}

/**
 * @param {Element} group
 * @param {string | undefined} value
 */
export function press(group, value) {
  for (const each of group.querySelectorAll("button")) each.ariaPressed = `${each.value === value}`;
}

/**
 * A labelled field that reports its text on Enter, or when it is left.
 * @param {string} label
 * @param {Partial<HTMLInputElement>} properties
 * @param {(text: string) => void} change
 */
export function field(label, properties, change) {
  const input = element("input", { spellcheck: false, autocomplete: "off", ...properties });
  input.onchange = () => change(input.value.trim());
  return { input, node: element("label", "inline-field", label, input) };
}

/**
 * Makes a group of buttons one stop for Tab, with the arrow keys inside it.
 * @param {HTMLElement} group
 * @param {HTMLElement[]} items
 * @param {HTMLElement | undefined} [current]
 */
export function rove(group, items, current = items[0]) {
  const mark = (/** @type {unknown} */ stop) =>
    items.forEach((item) => (item.tabIndex = item === stop ? 0 : -1));
  mark(current);
  group.onkeydown = (event) => {
    const at = items.findIndex((item) => item === event.target);
    /** @type {Record<string, number>} */
    const targets = {
      ArrowLeft: at - 1,
      ArrowUp: at - 1,
      ArrowRight: at + 1,
      ArrowDown: at + 1,
      Home: 0,
      End: -1,
    };
    const next = event.key in targets && items.at(targets[event.key] % items.length);
    if (!next) return;
    event.preventDefault();
    mark(next);
    next.focus();
  };
}

/** @param {number} milliseconds */
export function pause(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

/**
 * @param {string} name
 * @param {string} text
 */
export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
