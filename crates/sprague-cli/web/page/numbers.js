// The number in a field that holds only one, so that no comma or blank in it can separate two.

import { EngineError } from "./engine.js";
import { words } from "./words/language.js";

const LARGEST = 2n ** 63n - 1n;
const FORM = /^(?:(\d+)[*×·](?!\*))?(\d+)(?:(e|\^|\*\*)(\d{1,2}))?([+-]\d+)?$/i;

/**
 * The digits of `1,000`, `1 000`, `2e5`, `2*10^5` or `2^63 - 1`.
 * @param {string} text
 */
export function wholeNumber(text) {
  const tight = text.replace(/[\s_]/g, "").replace("−", "-");
  const plain = /^\d{1,3}([,.])\d{3}(\1\d{3})*$/.test(tight) ? tight.replace(/\D/g, "") : tight;
  const [, factor = 1, base, sign = "^", exponent = 1, offset = 0] = FORM.exec(plain) ?? [];
  const power = (/** @type {bigint} */ number) =>
    /e/i.test(sign) ? number * 10n ** BigInt(exponent) : number ** BigInt(exponent);
  const number = base ? BigInt(factor) * power(BigInt(base)) + BigInt(offset) : -1n;
  if (number >= 0n && number <= LARGEST) return `${number}`;
  throw new EngineError({ kind: "input", message: words().notOneNumber(text) });
}
