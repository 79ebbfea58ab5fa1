// The page's own words agree with the engine.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { wholeNumber } from "../page/numbers.js";
import { ADVICE } from "../page/words/advice.js";
import { REFERENCE } from "../page/words/reference.js";
import { ROOT, sprague } from "./browser.js";

const read = (name) => readFileSync(join(ROOT, name), "utf8");
const codeOf = (sections) => sections.flatMap(({ rows }) => rows.map(([code]) => code));

test("the page's advice stands in for sentences that the engine has", () => {
  const catalogue = read("crates/sprague/src/message/say.rs");
  for (const code of ADVICE.keys()) assert.ok(catalogue.includes(`    ${code}(`), code);
});

test("the reference has each function and statement of the manual, and its rules are legal", () => {
  const known = new Set(codeOf(REFERENCE).join(" ").match(/\w+/g));
  const manual = read("docs/rules.md") + read("docs/problems.md");
  const tables = manual.matchAll(/^\| (?:function|statement) \|.*\n((?:\|.*\n)+)/gm);
  const cells = [...tables].flatMap(([, rows]) => rows.split("\n").map((row) => row.split("|")[1]));
  const names = `${cells}`.match(/(?<=`)[a-z_]{2,}/g);
  assert.ok(names.length > 60);
  assert.deepEqual(
    names.filter((name) => !known.has(name)),
    [],
  );
  for (const rule of codeOf(REFERENCE.slice(0, 3))) {
    sprague("table", rule, "2", ...(rule.includes("h...") ? ["--items", "2"] : []));
  }
});

test("a field's number may be typed in the usual ways", () => {
  const typed = ["1,000", "1.000.000", "1 000", "2e3", "2*10^3", "2**3", "2^63 - 1", "1e9+7", "0"];
  const meant = [1000, 1e6, 1000, 2000, 2000, 8, 2n ** 63n - 1n, 1e9 + 7, 0];
  assert.deepEqual(typed.map(wholeNumber), meant.map(String));
  for (const text of ["", "1,5", "1.5", "2^63", "-1", "n"]) assert.throws(() => wholeNumber(text));
});
