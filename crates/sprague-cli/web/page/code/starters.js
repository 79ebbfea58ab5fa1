// A judge's usual formats, as statements to put under a rule and then edit.

/**
 * Each with a sample input. The bounds are small enough for any rule that has no law.
 * @param {Facts} facts
 */
export function startersFor({ fields, draws }) {
  const sizes = fields?.length === 1 ? "1..1000" : fields ? "1..30" : "0..4";
  const item = fields && fields.length > 1 ? `(${fields.map(() => sizes).join(", ")})` : sizes;
  const heap = (/** @type {number} */ size) => (fields ?? [""]).map((_, at) => size + at).join(" ");
  const [most, sample] = fields
    ? ["100", `3\n${[3, 5, 7].map(heap).join(fields.length > 1 ? "\n" : " ")}\n`]
    : ["4", "3\n1 2 4\n"];
  const heaps = [`read count in 1..${most}`, `read sizes[count] in ${item}`, "position sizes"];
  const names = (fields ?? []).map((_, at) => `x${at + 1}`);
  const lone = [
    `read ${names.map((name) => `${name} in ${sizes}`).join(", ")}`,
    `position ${names.length > 1 ? `(${names.join(", ")})` : names}`,
  ];
  /** @type {(won: string) => string[]} */
  const prints = (won) => [
    `print "${won}" if won`,
    'print "Second" if lost',
    ...(draws ? ['print "Draw" if drawn'] : []),
  ];
  const oneCase = [...(fields ? lone : heaps), ...prints("First")].map((line) => `    ${line}`);
  return {
    cases: {
      lines: ["read tests in 1..100", "for test in 1..tests", ...oneCase, "end"],
      input: fields ? `2\n${heap(4)}\n${heap(7)}\n` : `1\n${sample}`,
    },
    heaps: { lines: [...heaps, ...prints("First")], input: sample },
    move: { lines: [...heaps, ...prints("First\\n{heap} {to}")], input: sample },
  };
}
