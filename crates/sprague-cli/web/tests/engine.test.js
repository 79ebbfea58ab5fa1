// The engine inside the single file, against the native one behind the server.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { gunzipSync } from "node:zlib";
import { ask } from "../single/engine.js";
import { ROOT, SINGLE_FILE, startServer } from "./browser.js";

const packed = /id="engine".*?>(.*?)</.exec(readFileSync(SINGLE_FILE, "utf8"))[1];
const module = await WebAssembly.compile(gunzipSync(Buffer.from(packed, "base64")));
const server = await startServer("--time-limit", "1e6");
after(server.stop);

async function compare(name, question) {
  const body = JSON.stringify(question);
  // The work between two requests may outlast an idle connection.
  const post = { method: "POST", headers: { Connection: "close" }, body };
  const native = await (await fetch(`${server.url}api/${name}`, post)).text();
  const { text, isAnswer } = ask(module, name, body, { seconds: 1e6 });
  assert.equal(text, native, body);
  return isAnswer;
}

/** The command's arguments as a question. A summary is the command's own. */
function questionOf([name, game, ...rest]) {
  const [question, words] = [{ game }, []];
  while (rest.length) {
    const word = rest.shift();
    const key = word.slice(2).replace("-", "_");
    if (!word.startsWith("--")) words.push(word);
    else if (key === "set") question.set = [...(question.set ?? []), rest.shift()];
    else if (["all", "misere", "length"].includes(key)) question[key] = true;
    else if (key !== "summary") question[key] = rest.shift();
  }
  if (words.length) question[name === "table" ? "n" : "position"] = words.join(" ");
  return [name, question];
}

test("it gives the native answers to the released questions", async () => {
  const file = join(ROOT, "crates/sprague-cli/tests/cli/released/answers.jsonl");
  const records = readFileSync(file, "utf8").trim().split("\n").map(JSON.parse);
  assert.equal(records.length, 160);
  for (const { args } of records) assert.ok(await compare(...questionOf(args)), `${args}`);
});

test("a number beyond 32 bits is not taken for its low bits", async () => {
  const huge = 2 ** 32 + 5;
  for (const game of [
    "take 1, 3, 4",
    "0.77",
    "move n / 2, n / 3 if n > 0",
    `take 1, 2, ${huge - 1}`,
  ]) {
    assert.ok(await compare("solve", { game, position: `${huge} ${2 * huge}` }));
    assert.ok(await compare("table", { game, n: `${huge}..${huge + 9}` }));
  }
  const problem = 'take 1; read count in 1..1e18, a[count] in 1..9; position a; print "{won}"';
  assert.ok(!(await compare("run", { game: problem, input: `${huge - 4} 3` })));
});

test("the deepest rule fits the stack", async () => {
  const game = `take ${"(1 + ".repeat(95)}n${") / 2".repeat(95)}`;
  await compare("table", { game, n: 9 });
});
