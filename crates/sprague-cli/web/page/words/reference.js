// The language in brief. A row is code, then English, then Vietnamese. `docs/rules.md` and
// `docs/problems.md` have the details, and a test holds the two to the same words.

// prettier-ignore
export const REFERENCE = [
  { title: ["Moves", "Nước đi"], rows: [
    ["take 1, 3, 4", "Take one of these amounts from a heap, whose size is n. Amounts outside 1..n are ignored. The player with no move loses.", "Bốc một trong các số viên này ở một đống; đống có n viên. Số nằm ngoài 1..n bị bỏ qua. Ai hết nước đi thì thua."],
    ["take t for t in 1..n if t % 3 != 0", "“for” and “if” may follow any move, in any number and order.", "Sau mỗi nước đi có thể viết “for” và “if”, bao nhiêu lần và theo thứ tự nào cũng được."],
    ["move n / 2, n / 3 if n > 0", "Turn the heap into one of these. A negative result is no move.", "Biến đống thành một trong các kết quả này. Kết quả âm không phải là nước đi."],
    ["move [a, n - a] for a in 1..n-1", "A list splits the heap into independent heaps, and [] removes it.", "Một danh sách chia đống thành các đống độc lập, còn [] thì bỏ hẳn đống."],
    ["octal 0.77", "A take-and-break code. Digit k is the sum of what may be left after taking k: 1 nothing, 2 one heap, 4 two, 8 three.", "Mã bốc và chia. Chữ số thứ k là tổng của những gì được phép còn lại sau khi bốc k viên: 1 hết, 2 một đống, 4 hai đống, 8 ba đống."],
    ["take 1; take 2 if n > 5  # a comment", "Statements end at “;” or at a line end. A heap has the moves of them all.", "Lệnh kết thúc ở “;” hoặc cuối dòng. Một đống có nước đi của tất cả các lệnh."],
    ["let m = 3; let half(x) = x / 2\ntake m, half(n)", "A constant, and a function of your own.", "Một hằng số, và một hàm tự định nghĩa."],
  ] },
  { title: ["What a heap is", "Một đống là gì"], rows: [
    ["state a, b; unordered\nmove (a - 1, b), (a, b - 1)", "A heap of several numbers. “unordered” says that their order does not matter.", "Mỗi đống gồm nhiều số. “unordered” nghĩa là thứ tự của chúng không quan trọng."],
    ["state n, last = 0\nmove (n - t, t) for t in 1..3 if t != last", "A field with a default is memory, which the typed heaps leave out.", "Trường có giá trị mặc định là bộ nhớ; khi nhập các đống thì không ghi nó."],
    ["state h...\nmove h[1:], h[:-1] if h", "One tuple h of any length. Memory fields may follow it.", "Một bộ h dài tùy ý. Sau nó có thể có các trường nhớ."],
    ["take 1..3; valid n % 5 != 2", "Only these states exist, and no move leads to another.", "Chỉ có các trạng thái này, và không nước đi nào dẫn ra ngoài chúng."],
  ] },
  { title: ["Other ways to win", "Các cách thắng khác"], rows: [
    ["take 1..3; misere", "The player with no move wins.", "Ai hết nước đi thì thắng."],
    ["take 1..3; goal n == 1", "Whoever first makes such a heap wins at once.", "Ai tạo ra một đống như thế trước thì thắng ngay."],
    ["draws; move (n + 2) % 7, n - 3", "States may recur, and play that never ends is a draw.", "Trạng thái có thể lặp lại, và ván không kết thúc được tính là hòa."],
  ] },
  { title: ["A problem's input and output", "Dữ liệu vào và ra của đề bài"], rows: [
    ["read count in 1..1e5, k in 1..count", "Reads numbers, with their bounds. Reading a “let” constant changes the rule.", "Đọc các số, kèm giới hạn. Đọc một hằng số “let” sẽ thay đổi luật."],
    ["read a[count] in 1..1e9\nread p[count] in (0..9, 0..9)\nread g[count][k] in 0..1", "A list of numbers, of pairs, or of rows.", "Một dãy số, dãy cặp số, hoặc các hàng số."],
    ['read who in ["Alice", "Bob"]\nread s[1..100] in "a-z"', "One of some words, as its place from 0. A word, as the places of its letters.", "Một trong các từ, cho bằng vị trí của nó tính từ 0. Một xâu, cho bằng vị trí của từng chữ cái."],
    ["read a[count] in 1..99 distinct", "A promise: distinct, increasing, decreasing, nondecreasing, nonincreasing, tree, acyclic, total T, lines.", "Một cam kết của đề: distinct, increasing, decreasing, nondecreasing, nonincreasing, tree, acyclic, total T, lines."],
    ["require k <= count\nset rest = count - k", "What the input promises, and a name for a value.", "Điều mà dữ liệu vào bảo đảm, và đặt tên cho một giá trị."],
    ['for test in 1..tests\n    …\nend\nfor test in 1.. until "0 0"', "A loop. With “until”, it stops at these words, or with “until eof” at the end of the input.", "Vòng lặp. Với “until”, nó dừng ở các từ này; với “until eof”, nó dừng khi hết dữ liệu."],
    ["position a\nposition (x, y)\nposition x / 2 for x in a if x > 1", "Judges these heaps. It sets won, lost, drawn, grundy, length and heaps.", "Xét thế cờ gồm các đống này. Sau đó dùng được won, lost, drawn, grundy, length và heaps."],
    ['print "YES" if won else "NO"\nwrite "{heap} {from} {to} {take}"', "Prints a line, or text with no line end. The names in braces tell the winning move, and “winning” lists them all.", "In một dòng, hoặc in mà không xuống dòng. Các tên trong ngoặc nhọn cho biết nước thắng, còn “winning” liệt kê mọi nước thắng."],
    ["prefer -take, heap\nprefer any", "Shows the winning move with the least of these keys, or any one.", "In nước thắng có các khóa này nhỏ nhất, hoặc nước thắng bất kỳ."],
    ['files "GAME.INP", "GAME.OUT"', "The program uses these files, if the first exists.", "Chương trình dùng các tệp này, nếu tệp thứ nhất tồn tại."],
  ] },
  { title: ["Expressions", "Biểu thức"], rows: [
    ["1000  1_000  1e18  0b101", "Numbers have 64 bits and a sign. Overflow is an error.", "Số nguyên 64 bit có dấu. Tràn số là lỗi."],
    ["+  -  *  /  %  **", "Division rounds down, and ** is a power.", "Phép chia làm tròn xuống, còn ** là lũy thừa."],
    ["&  |  ^  ~  <<  >>", "Bit by bit. ^ is xor, and not a power.", "Các phép trên bit. ^ là xor, không phải lũy thừa."],
    ["==  !=  <  <=  >  >=  in  and  or  not", "Conditions are 0 or 1, and comparisons chain: 1 < d < n.", "Điều kiện có giá trị 0 hoặc 1, và có thể so sánh nối tiếp: 1 < d < n."],
    ["(x if c else y)", "A choice, always in brackets.", "Phép chọn, luôn viết trong ngoặc."],
    ["a..b  (a, b)  [x * x for x in 1..n]", "A range with both ends, a tuple and a list. + joins sequences, and * repeats one.", "Một đoạn gồm cả hai đầu, một bộ và một danh sách. + nối các dãy, * lặp một dãy."],
    ["s[i]  s[i:j]  s[::-1]", "Places count from 0, and negative ones from the end.", "Vị trí tính từ 0; vị trí âm tính từ cuối."],
  ] },
  { title: ["Functions", "Hàm"], rows: [
    ["min(s) max(s) gcd(s) lcm(s) xor(s) mex(s)", "Of one sequence, or of several numbers. mex is the least number from 0 on that is missing.", "Của một dãy, hoặc của nhiều số. mex là số tự nhiên nhỏ nhất không có mặt."],
    ["len(s) sum(s) any(s) all(s) count(s, x)", "Length, sum, whether some or every item is true, and how often x occurs.", "Độ dài, tổng, có phần tử nào đúng hay mọi phần tử đều đúng, và số lần x xuất hiện."],
    ["tuple(s) sorted(s) distinct(s) put(s, i, v)", "The items as they are, rising, rising without repeats, and with v at place i.", "Các phần tử giữ nguyên, tăng dần, tăng dần và bỏ trùng, và thay v vào vị trí i."],
    ["runs(s) gaps(s) product([s, t])", "(item, length) for each run, each item's distance from the one before, and all tuples with one item from each.", "(phần tử, độ dài) của từng đoạn bằng nhau, khoảng cách tới phần tử liền trước, và mọi bộ lấy một phần tử từ mỗi dãy."],
    ["abs(x) isqrt(x) iroot(x, k) triangular_root(x) over_phi(x)", "Absolute value, roots rounded down, the largest k with 1 + … + k ≤ x, and ⌊x/φ⌋.", "Trị tuyệt đối, các căn làm tròn xuống, số k lớn nhất mà 1 + … + k ≤ x, và ⌊x/φ⌋."],
    ["popcount(x) bit_length(x) trailing_zeros(x) digits(x, base)", "The 1 bits, all the bits, the 0 bits at the end, and the digits with the units first.", "Số bit 1, số bit, số bit 0 ở cuối, và các chữ số bắt đầu từ hàng đơn vị."],
    ["divisors(x) factors(x) exponents(x) is_prime(x) totient(x)", "The divisors, the prime divisors, their exponents, 0 or 1, and Euler's function.", "Các ước, các ước nguyên tố, số mũ của chúng, 0 hoặc 1, và hàm Euler."],
    ["primes(m) squares(m) fibonacci(m) powers(b, m)", "Those in 1..m, rising.", "Các số nguyên tố, số chính phương, số Fibonacci, lũy thừa của b trong 1..m, tăng dần."],
    ["zeckendorf(x) partitions(x) nim_product(x, y)", "The Fibonacci numbers that add up to x, every rising tuple with the sum x, and Conway's product.", "Các số Fibonacci có tổng x, mọi bộ không giảm có tổng x, và tích Nim của Conway."],
    ["components(m, edges)", "For each vertex in 0..m, the least vertex that is connected to it.", "Với mỗi đỉnh trong 0..m, đỉnh nhỏ nhất liên thông với nó."],
    ["accepts(A, s) completion(A, s)", "What a learnt automaton says of the numbers in s.", "Kết quả của một ô-tô-mát đã học trên các số trong s."],
  ] },
];
