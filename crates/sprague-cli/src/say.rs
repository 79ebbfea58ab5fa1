//! The command's own sentences for `play`, `solve` and `pattern`, in English and in Vietnamese.
//! The Vietnamese is model-written.

use std::fmt::Display;

/// Makes a function of each entry: `name(arguments) "English" "Vietnamese"`.
macro_rules! sentences {
    ($($name:ident($($argument:ident),*) $english:literal $vietnamese:literal)*) => {$(
        pub fn $name($($argument: impl Display),*) -> String {
            match crate::locale::is_vietnamese() {
                true => std::fmt::format(format_args!($vietnamese $(, $argument = $argument)*)),
                false => std::fmt::format(format_args!($english $(, $argument = $argument)*)),
            }
        }
    )*};
}

sentences! {
    // Errors and warnings
    error() "error" "lỗi"
    warning() "warning" "cảnh báo"
    help() "help" "gợi ý"
    interrupted() "interrupted; the checkpoint is up to date" "đã bị ngắt; tệp lưu đã được cập nhật"
    incomplete() "the result is incomplete" "kết quả chưa đầy đủ"
    no_winning_move() "no winning move was found" "không tìm thấy nước thắng"
    move_not_preferred() "the move may not be the preferred one" "nước này có thể không phải là nước được ưu tiên"
    cannot_write(cause) "cannot write the result: {cause}" "không ghi được kết quả: {cause}"
    cannot_read(name, cause) "cannot read {name}: {cause}" "không đọc được {name}: {cause}"
    no_such_file(english) "{english}" "không có tệp hay thư mục này ({english})"
    standard_input() "standard input" "đầu vào chuẩn"
    input_too_long(name, limit) "{name} is longer than the input limit of {limit} MB" "{name} dài quá giới hạn {limit} MB"
    needs_extension(name) "to be read as a rule, {name} must end in `.game`" "để được đọc như một luật, {name} phải có đuôi `.game`"
    game_not_text() "the game is not valid UTF-8" "luật chơi không phải là văn bản UTF-8 hợp lệ"
    input_is_for_moves() "standard input is for your moves; give the heaps another way" "đầu vào chuẩn dành cho các nước đi của bạn; hãy cho các đống bằng cách khác"
    cannot_read_move(cause) "cannot read a move: {cause}" "không đọc được nước đi: {cause}"
    line_too_long(limit) "a line of input is over {limit} KB long" "một dòng nhập vào dài quá {limit} KB"

    // Nouns
    heap() "heap" "đống"
    size() "size" "số sỏi"
    state() "state" "trạng thái"
    normal_grundy() "normal-play Grundy" "Grundy luật thường"
    binary() "binary" "nhị phân"
    nim_sum() "nim-sum" "tổng Nim"
    a_move() "move" "nước"
    winning_move() "winning move" "nước thắng"
    drawing_move() "drawing move" "nước giữ thế hòa"
    more_heap() "more heap" "đống nữa"
    more_row() "more row" "dòng nữa"
    and_more(items) "… and {items}" "… và {items}"

    // Moves
    the_heap() "the heap" "đống này"
    remove(heap, from) "remove {heap}, {from}" "bỏ {heap}, {from}"
    split_into(heap, from, to) "split {heap} from {from} into {to}" "chia {heap} từ {from} thành {to}"
    move_to(heap, from, to) "move {heap} from {from} to {to}" "chuyển {heap} từ {from} thành {to}"
    take(amount, heap) "take {amount} from {heap}" "bốc {amount} viên ở {heap}"
    take_and_split(amount, heap) "take {amount} from {heap} and split the rest" "bốc {amount} viên ở {heap} và chia phần còn lại"
    add(amount, heap) "add {amount} to {heap}" "thêm {amount} viên vào {heap}"
    split(heap) "split {heap}" "chia {heap}"
    replace(heap) "replace {heap}" "thay {heap}"
    heaps_of(times, part) "{times} heaps of {part}" "{times} đống cỡ {part}"

    // How a result is known
    law(formula) "Law: {formula}" "Quy luật: {formula}"
    proved(reason) "Proved: {reason}." "Đã chứng minh: {reason}."
    proved_from(reason, table) "Proved: {reason}, from {table}." "Đã chứng minh: {reason}, dựa trên {table}."
    rests_on_checked(table)
        "Not proved: this rests on a pattern that was checked for {table}, and may fail beyond."
        "Chưa chứng minh: kết quả dựa trên một quy luật đã được kiểm tra với {table}, và xa hơn thì có thể sai."
    only_checked(table)
        "Not proved: it was checked for {table} and at places beyond, and may fail elsewhere."
        "Chưa chứng minh: quy luật đã được kiểm tra với {table} và một số chỗ xa hơn, ở chỗ khác nó có thể sai."
    only_guessed(count)
        "Only a guess: this pattern fits the {count} smallest starts, and nothing else supports it."
        "Chỉ là phỏng đoán: quy luật này khớp với {count} thế khởi đầu nhỏ nhất, ngoài ra không có căn cứ nào khác."
    heaps_up_to(last) "heaps up to {last}" "các đống đến {last}"
    tuples_up_to(last)
        "pairs of items up to {last}, and longer tuples of smaller ones"
        "các cặp phần tử đến {last}, và các bộ dài hơn có phần tử nhỏ hơn"

    // A solution
    first_wins() "The first player wins" "Người đi trước thắng"
    second_wins() "The second player wins" "Người đi sau thắng"
    is_a_draw() "The game is a draw" "Ván đấu hòa"
    in_misere_play() " in misère play" " theo luật misère"
    to_keep_it(step) "to keep it, {step}" "để giữ thế hòa, {step}"
    every_move_loses() "every move loses" "mọi nước của người đi trước đều thua"
    first_has_no_move() "the first player has no move" "người đi trước không còn nước đi"
    to_last_longest(step) "To last longest, {step}." "Để cầm cự lâu nhất, {step}."
    to_play_on(step) "To play on, {step}." "Để chơi tiếp, {step}."
    game_lasts(moves)
        "The game lasts {moves} if the winner hurries and the loser stalls."
        "Ván kéo dài {moves} nếu người thắng đi nhanh nhất và người thua cầm cự lâu nhất."
    only_move(kind) "It is the only {kind}." "Đó là {kind} duy nhất."
    best_first(moves) "{moves}, best first:" "{moves}, tốt nhất xếp trước:"
    found_before_limit(moves) "{moves} found before the limit:" "{moves} tìm được trước khi chạm giới hạn:"

    // A pattern
    period(preperiod, period) "Preperiod {preperiod}, period {period}" "Tuần hoàn từ đống cỡ {preperiod}, chu kỳ {period}"
    saltus(saltus) ", saltus {saltus}" ", mỗi chu kỳ tăng {saltus}"
    saltus_by_residue() ", and a saltus for each residue" ", và mức tăng mỗi chu kỳ tùy theo số dư"
    only_valid_states() "It speaks only of valid states." "Quy luật chỉ nói về các trạng thái hợp lệ."
    only_one_heap(play)
        "This tells who wins one heap{play}. Outcomes of several heaps do not add up."
        "Quy luật cho biết ai thắng khi chỉ có một đống{play}. Thắng thua của nhiều đống không cộng được với nhau."
    no_law() "No law was found" "Không tìm thấy quy luật"
    for_table(verdict, table) "{verdict} for {table}." "{verdict} cho {table}."
    no_table() "no table could be computed" "không tính được bảng nào"
    tried_outcomes() "Tried, for outcomes:" "Đã thử, cho thắng thua:"
    tried_values() "Tried, for Grundy values:" "Đã thử, cho giá trị Grundy:"
    tried_both() "Tried, for Grundy values and for outcomes:" "Đã thử, cho giá trị Grundy và cho thắng thua:"
    look_further()
        "--up-to computes further, and `sprague table --plot` draws the values."
        "Dùng --up-to để tính xa hơn, và `sprague table --plot` để vẽ các giá trị."
    first_lost(states) "First lost: {states}." "Các thế thua đầu tiên: {states}."
    nearest_miss(test) "Nearest miss: lost when `{test}`." "Gần đúng nhất: thua khi `{test}`."
    right_at(right, states, wrong)
        "It is right at {right} of {states} states, and first wrong at {wrong}."
        "Nó đúng ở {right} trong {states} trạng thái, và sai đầu tiên tại {wrong}."
    try_your_own()
        "`sprague prove GAME --lost CONDITION` tests a law of your own."
        "`sprague prove LUẬT --lost ĐIỀU_KIỆN` kiểm tra một quy luật do bạn tự đoán."

    // The start of a game
    the_rule() "The rule for one heap:" "Luật cho một đống:"
    here(constants) "Here {constants}." "Ở đây {constants}."
    goal_wins()
        "Whoever reaches the goal wins, and whoever cannot move loses."
        "Ai đạt mục tiêu thì thắng, ai không còn nước đi thì thua."
    last_move_loses() "Whoever makes the last move loses." "Ai đi nước cuối thì thua."
    last_move_wins() "Whoever makes the last move wins." "Ai đi nước cuối thì thắng."
    endless_play() " Play that never ends is a draw." " Ván không bao giờ kết thúc là hòa."
    move_or_number() "a move or its number" "một nước đi hoặc số thứ tự của nó"
    amount_from_heap() "`take AMOUNT from HEAP`" "nước đi như `bốc 3 ở đống 2`"
    what_to_type(step)
        "Type {step}, or hint, why, undo, help or quit."
        "Hãy nhập {step}, hoặc: gợi ý, vì sao, đi lại, trợ giúp, thoát."
    commands() "\
\x20 2 3, take 3 from 2   take 3 stones from heap 2; with one heap, just 3
  2 -> 1 + 4           split heap 2 into these heaps
  1 -> (2, 3)          give heap 1 these fields
  5                    after a numbered list, its fifth move
  moves, moves 2       list the moves, or those of heap 2
  hint                 the best move
  why                  who wins from here, and the values behind that
  undo                 take your last move back
  quit                 leave the game" "\
\x20 2 3, bốc 3 ở đống 2  bốc 3 viên ở đống 2; nếu chỉ có một đống, chỉ cần gõ 3
  2 -> 1 + 4           chia đống 2 thành các đống này
  1 -> (2, 3)          đổi đống 1 thành các số này
  5                    sau một danh sách đánh số, chọn nước thứ năm
  nước đi, nước đi 2   liệt kê các nước đi, hoặc chỉ của đống 2
  gợi ý                nước đi tốt nhất
  vì sao               từ đây ai thắng, và các giá trị giải thích điều đó
  đi lại               rút lại nước vừa đi
  thoát                rời ván chơi
  Có thể gõ không dấu."

    // Turns
    your_move() "Your move:" "Đến lượt bạn:"
    you_move(step) "You {step}." "Bạn {step}."
    engine_moves(step) "The engine's move: {step}." "Máy {step}."
    you_win() "You win." "Bạn thắng."
    engine_wins() "The engine wins." "Máy thắng."
    unfinished() "The game is left unfinished." "Ván chơi dừng giữa chừng."
    no(cause) "No: {cause}." "Không được: {cause}."
    list_ends(count) "the list goes from 1 to {count}" "danh sách chỉ có từ 1 đến {count}"
    line_or_amount(step)
        "That can mean a line of the list, or {step}. Say `take AMOUNT`."
        "Số đó có thể là một dòng của danh sách, hoặc là {step}. Hãy gõ `bốc` rồi số viên."
    several_moves()
        "That can mean several moves. Type the number of one:"
        "Có nhiều nước đi như vậy. Hãy nhập số thứ tự của một nước:"
    more_moves()
        "… and more. `moves 1` lists heap 1, and `help` shows how to type any."
        "… và các nước khác. `nước đi 1` liệt kê đống 1, còn `trợ giúp` chỉ cách tự nhập."
    heap_has_no_move() "That heap has no move." "Đống đó không còn nước đi."
    nothing_to_undo() "You have made no move to take back." "Bạn chưa đi nước nào để rút lại."
    undone() "Your last move is taken back." "Đã rút lại nước vừa đi của bạn."

    // Hints, and why
    to_win(step) "To win, {step}." "Để thắng, {step}."
    to_draw(step) "To keep the draw, {step}." "Để giữ thế hòa, {step}."
    win_without_move()
        "You can win, but no move was found within the limits."
        "Bạn có thể thắng, nhưng máy chạm giới hạn trước khi tìm ra nước đi."
    draw_without_move()
        "You can draw, but no move was found within the limits."
        "Bạn có thể hòa, nhưng máy chạm giới hạn trước khi tìm ra nước đi."
    all_lose() "Every move loses to best play." "Nước nào cũng thua nếu máy chơi tối ưu."
    you_can_win() "You can win." "Bạn có thể thắng."
    engine_can_win() "The engine can win." "Máy có thể thắng."
    nobody_can_win() "Neither you nor the engine can force a win." "Cả bạn lẫn máy đều không ép thắng được."
    like_nim()
        "Each heap plays like a Nim heap of as many stones as its Grundy value."
        "Mỗi đống tương đương một đống Nim có số sỏi bằng giá trị Grundy của nó."
    odd_columns()
        "A column marked ^ has an odd number of ones. A winning move makes all even."
        "Cột có dấu ^ có số chữ số 1 là lẻ. Nước thắng làm mọi cột trở thành chẵn."
    even_columns()
        "Every column has an even number of ones, and any move makes some column odd."
        "Cột nào cũng có số chữ số 1 là chẵn, và nước đi nào cũng làm có cột lẻ."
    misere_columns()
        "A column marked ^ has an odd number of ones. These are the values of normal play;\nin misère play the aim changes near the end, once no value is above 1."
        "Cột có dấu ^ có số chữ số 1 là lẻ. Đây là các giá trị của luật chơi thường;\nvới luật misère, cách chơi thay đổi ở cuối ván, khi không còn giá trị nào lớn hơn 1."
}
