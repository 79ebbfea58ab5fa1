// The Vietnamese templates agree with the engine's catalogue.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { MESSAGES } from "../page/words/vi-engine.js";

test("each template has a code of the engine, and uses only its arguments", () => {
  const source = readFileSync(new URL("../../../sprague/src/message/say.rs", import.meta.url));
  const lines = [...`${source}`.matchAll(/^ +(\w+)\((.*?)\) "/gm)];
  const catalogue = new Map(lines.map(([, code, names]) => [code, names.split(", ")]));
  for (const [code, template] of Object.entries(MESSAGES)) {
    assert.ok(catalogue.has(code), code);
    for (const [, name] of template.matchAll(/\{(\w+)\}/g)) {
      assert.ok(catalogue.get(code).includes(name), `${code} has no ${name}`);
    }
  }
});
