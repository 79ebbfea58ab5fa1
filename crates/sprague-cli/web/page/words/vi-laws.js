// Vietnamese for theorems and formulas, which are a report's data and have no code.

/** @type {Record<string, string>} */
const THEOREMS = {
  "Bouton's theorem for Nim": "định lý Bouton cho Nim",
  "Bachet's theorem for taking 1..m": "định lý Bachet cho luật bốc 1..m",
  "Whinihan's theorem for Fibonacci Nim": "định lý Whinihan cho Nim Fibonacci",
  "the Guy–Smith periodicity theorem": "định lý tuần hoàn Guy–Smith",
  "the theorem for Euclid's game": "định lý cho trò chơi Euclid",
  "the theorem for Lasker's Nim": "định lý cho Nim Lasker",
  "the theorem for staircase Nim": "định lý cho Nim bậc thang",
  "the theorem for the silver dollar game": "định lý cho trò chơi đồng xu bạc",
  "the theorem for taking a divisor of the heap": "định lý cho luật bốc một ước số",
  "the theorem for taking a proper divisor of the heap": "định lý cho luật bốc một ước thực sự",
  "the theorem for moving to a proper divisor of the heap":
    "định lý cho luật chuyển về một ước thực sự",
  "the theorem for taking up to a fraction of the heap":
    "định lý cho luật bốc tối đa một phần của đống",
  "the theorem for taking an amount from a range":
    "định lý cho luật bốc một số viên trong một đoạn",
  "every large heap has a move to the first lost one":
    "mọi đống lớn đều có nước đi về đống thua đầu tiên",
  "at most one heap is won on its own": "có nhiều nhất một đống thắng khi đứng riêng",
  "Levine's theorem for taking up to a slowly rising bound":
    "định lý Levine cho luật bốc có giới hạn tăng chậm",
  "Moore's theorem": "định lý Moore",
  "Wythoff's theorem": "định lý Wythoff",
};

/**
 * Each pattern must match a whole text, so that none is left half translated.
 * @type {[string, string][]}
 */
const FORMS = [
  [
    ".*periodicity theorem for misère quotients",
    "định lý tuần hoàn của Plambeck và Siegel cho thương misère",
  ],
  [
    "a repeated window: in the end a heap depends only on the (\\d+) heaps? below it",
    "một đoạn giá trị đã lặp lại, mà mỗi đống chỉ phụ thuộc vào $1 đống liền trước",
  ],
  ["automata in base (\\d+) that check every state", "ô-tô-mát cơ số $1 kiểm tra mọi trạng thái"],
  ["automata in the (\\w+) numeration that .*", "ô-tô-mát hệ đếm $1 kiểm tra mọi trạng thái"],
  ["a repeated window.*", "một đoạn giá trị đã lặp lại, và nó quyết định mọi giá trị về sau"],
  ["(.*) the number of trailing zero bits of n", "$1 số bit 0 ở cuối của n"],
  ["(g\\(n\\) = [^a-z]*n mod [^a-z]*), except (.*)", "$1, ngoại trừ $2"],
  ["lost exactly when ([^⌊]*⌊.*), where (.*)", "thua khi và chỉ khi $1, với $2"],
  ["lost exactly when ([^a-z]*(?:(?:n|mod)[^a-z]*)*)", "thua khi và chỉ khi $1"],
];

const MISERE = ", and Bouton's rule for misère Nim";

/**
 * @param {string} text
 * @returns {string}
 */
export function fromLaw(text) {
  if (text.endsWith(MISERE)) {
    return `${fromLaw(text.slice(0, -MISERE.length))}, và quy tắc Bouton cho Nim misère`;
  }
  for (const [english, vietnamese] of FORMS) {
    const pattern = new RegExp(`^${english}$`);
    if (pattern.test(text)) return text.replace(pattern, vietnamese);
  }
  return THEOREMS[text] ?? text;
}
