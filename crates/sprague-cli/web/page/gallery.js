// The built-in games, each with a position that is worth playing.

import { button, byId, element, fill, press, rove } from "./dom.js";
import { translated, words } from "./words/language.js";

/** @type {Record<string, string>} */
const POSITIONS = {
  nim: "3 5 7",
  bash: "21",
  half: "20",
  divisors: "6 8 12",
  squares: "19",
  kayles: "5 9",
  dawson: "12",
  "dawson-kayles": "13",
  lasker: "3 5 6",
  grundy: "12",
  treblecross: "11",
  "no-repeat": "14",
  fibonacci: "20",
  wythoff: "(7, 12)",
  euclid: "(7, 25)",
  cut: "(4, 6)",
  staircase: "0 3 2 4 1",
  "silver-dollar": "2 5 9 13",
  moore: "3 4 5",
  chomp: "6 6 6",
  "boc-soi-d": "5 8",
  "boc-soi-e": "5 8",
  "boc-soi-f": "9 14",
  "boc-soi-g": "6 9 14",
};

/** @param {string | undefined} name */
export function positionFor(name) {
  return name && Object.hasOwn(POSITIONS, name) ? POSITIONS[name] : "14";
}

export class Gallery {
  /** @param {BuiltIn[]} games */
  constructor(games) {
    this.games = games.map((game) => ({ ...game, rule: withoutComments(game) }));
  }

  /** @param {string} name */
  named(name) {
    return this.games.find((game) => game.name === name.toLowerCase());
  }

  /** @param {string} name */
  about(name) {
    const game = this.named(name);
    if (!game) return "";
    const text = translated(
      game.description.replace(`${words().title(game.name)}: `, ""),
      game.name,
    );
    return text[0].toUpperCase() + text.slice(1);
  }

  /**
   * @param {string} current
   * @param {(name: string) => void} pick
   */
  show(current, pick) {
    const list = byId("gallery", HTMLElement);
    const cards = this.games.map(({ name }) => {
      const card = button("", () => pick(name), { value: name });
      fill(card, element("strong", {}, words().title(name)), element("span", {}, this.about(name)));
      return card;
    });
    fill(list, ...cards);
    rove(
      list,
      cards,
      cards.find((card) => card.value === current),
    );
    this.mark(current);
    const chosen = list.querySelector("[aria-pressed=true]");
    if (chosen instanceof HTMLElement) list.scrollTo(chosen.offsetLeft - 40, chosen.offsetTop - 90);
  }

  /** @param {string} name */
  mark(name) {
    press(byId("gallery", HTMLElement), name.toLowerCase());
  }
}

/**
 * The gallery tells what the comments do, in the reader's language.
 * @param {BuiltIn} game
 */
function withoutComments({ rule }) {
  return rule.replace(/ *#.*/g, "").split("\n").filter(Boolean).join("\n");
}
