// What to start from: the built-in games, each with heaps that the student wins, and the problem files.

import { button, byId, element, fill, press, rove } from "./dom.js";
import * as engine from "./engine.js";
import { translated, words } from "./words/language.js";

/** @type {Record<string, string>} */
const POSITIONS = {
  nim: "3 5 7",
  bash: "21",
  half: "20",
  divisors: "6 8 12",
  squares: "19",
  kayles: "9",
  dawson: "12",
  "dawson-kayles": "13",
  lasker: "3 5 6",
  grundy: "12",
  treblecross: "11",
  "no-repeat": "14",
  fibonacci: "20",
  wythoff: "(7, 12)",
  euclid: "(7, 25)",
  cut: "(6, 4)",
  staircase: "0 3 2 4 1",
  "silver-dollar": "2 5 9 13",
  moore: "3 4 5",
  chomp: "5 5 5",
  "boc-soi-d": "5 8",
  "boc-soi-e": "5 8",
  "boc-soi-f": "9 14",
  "boc-soi-g": "6 9 14",
};

/**
 * @param {string} game
 * @param {Facts} facts
 */
export function usualPosition(game, { fields }) {
  if (Object.hasOwn(POSITIONS, game.toLowerCase())) return POSITIONS[game.toLowerCase()];
  if (fields?.length === 1) return "14";
  return `(${(fields ?? Array(3).fill("")).map((_, place) => 3 + 2 * place).join(", ")})`;
}

/**
 * What opens an example.
 * @param {Example} example
 */
export const addressOf = ({ text, input }) => ({ game: text.trimEnd(), input, tab: "submit" });

export class Gallery {
  /** @type {BuiltIn[]} */
  games = [];
  /** @type {Example[]} */
  examples = [];
  #list = byId("gallery", HTMLElement);
  #shelves = byId("shelves", HTMLElement);
  #current = "";
  /** The shelf that the user chose, perhaps before there was anything on it. */
  #chosen = "";

  /** @param {(news: Partial<Address>) => void} pick */
  constructor(pick) {
    this.pick = pick;
    for (const shelf of this.#shelves.querySelectorAll("button")) {
      shelf.onclick = () => this.#show((this.#chosen = shelf.value));
    }
  }

  /** @param {string} game */
  async load(game) {
    const [games, examples] = await Promise.all([engine.games(), engine.examples()]);
    this.games = games.map((each) => ({ ...each, rule: withoutComments(each) }));
    this.examples = examples;
    this.mark(game);
    this.#show(this.#chosen || (this.#exampleOf(game) ? "examples" : "games"));
  }

  /** @param {string} name */
  named(name) {
    return this.games.find((game) => game.name === name.toLowerCase());
  }

  /** @param {string} game */
  #exampleOf(game) {
    return this.examples.find((example) => addressOf(example).game === game);
  }

  /**
   * A game's description, with the values of its constants for their names.
   * @param {string} name
   */
  about(name) {
    const game = this.named(name);
    if (!game) return "";
    const constants = new Map(
      [...game.rule.matchAll(/^let (\w+) = (.*)$/gm)].map(([, name, value]) => [name, value]),
    );
    const text = translated(game.description)
      .replace(`${words().title(game.name)}: `, "")
      .replace(/[\p{L}\p{M}]+/gu, (word) => constants.get(word) ?? word);
    return text[0].toUpperCase() + text.slice(1);
  }

  /** @param {string} shelf */
  #show(shelf) {
    /** @type {(name: string, title: string, about: string, news: Partial<Address>) => HTMLButtonElement} */
    const card = (name, title, about, news) => {
      const made = button("", () => this.pick(news), { value: name });
      fill(made, element("strong", {}, title), element("span", {}, about));
      return made;
    };
    const cards =
      shelf === "games"
        ? this.games.map(({ name }) =>
            card(name, words().title(name), this.about(name), { game: name }),
          )
        : this.examples.map((each) =>
            card(
              `${each.name}.game`,
              `${each.name}.game`,
              translated(each.description),
              addressOf(each),
            ),
          );
    const chosen = cards.find((each) => each.value === this.#current);
    fill(this.#list, ...cards);
    rove(this.#list, cards, chosen);
    press(this.#shelves, shelf);
    press(this.#list, this.#current);
    this.#list.scrollTo((chosen?.offsetLeft ?? 0) - 40, (chosen?.offsetTop ?? 0) - 90);
  }

  /** @param {string} game */
  mark(game) {
    const example = this.#exampleOf(game);
    this.#current = example ? `${example.name}.game` : game.toLowerCase();
    press(this.#list, this.#current);
  }
}

/**
 * The gallery tells what the comments do, in the reader's language.
 * @param {BuiltIn} game
 */
function withoutComments({ rule }) {
  return rule.replace(/ *#.*/g, "").split("\n").filter(Boolean).join("\n");
}
