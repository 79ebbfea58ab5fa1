//! The descriptions of the built-in games and of the example problem files, by name.

pub(crate) const GAMES: &[(&str, &str)] = &[
    ("nim", "Bốc bao nhiêu viên tùy ý ở một đống."),
    ("bash", "Bốc từ 1 đến m viên."),
    ("half", "Bốc tối đa một nửa đống."),
    ("divisors", "Bốc một số viên là ước của số sỏi trong đống."),
    ("squares", "Bốc một số chính phương viên."),
    ("kayles", "Hạ một ki, hoặc hai ki cạnh nhau, trong một hàng."),
    ("dawson", "Lấy một ki cùng với các ki kề nó."),
    ("dawson-kayles", "Hạ hai ki cạnh nhau trong một hàng."),
    ("lasker", "Bốc tùy ý, hoặc chia một đống làm hai."),
    ("grundy", "Chia một đống thành hai đống không bằng nhau."),
    ("treblecross", "Đánh dấu một ô; ai tạo được ba dấu liền nhau thì thắng."),
    ("no-repeat", "Bốc từ 1 đến m viên, nhưng khác số vừa bốc ở đống đó."),
    ("fibonacci", "Bốc tối đa gấp đôi lần trước; nước đầu không được bốc hết."),
    ("wythoff", "Bốc ở một trong hai đống, hoặc bốc bằng nhau ở cả hai."),
    ("euclid", "Trừ số này đi một bội của số kia."),
    ("cut", "Cắt tờ giấy kẻ ô làm hai; ai cắt ra mảnh 1 × 1 thì thắng."),
    ("staircase", "Chuyển một số đồng xu xuống một bậc."),
    ("silver-dollar", "Đẩy một đồng xu sang trái, không đè hay vượt đồng khác."),
    ("moore", "Bốc tùy ý ở tối đa k đống cùng lúc."),
    ("chomp", "Ăn một ô và mọi ô phía sau nó; ô đầu tiên có độc."),
    ("boc-soi-a", "Một đống; bốc từ 1 đến m viên."),
    ("boc-soi-b", "Một đống; bốc từ 1 đến m viên, và ai bốc viên cuối thì thua."),
    ("boc-soi-c", "Một đống; bốc tối đa một nửa."),
    ("boc-soi-d", "Hai đống; bốc tùy ý ở một đống."),
    ("boc-soi-e", "Hai đống; bốc tùy ý ở một đống, và ai bốc viên cuối thì thua."),
    ("boc-soi-f", "Hai đống; bốc tối đa một nửa của một đống."),
    ("boc-soi-g", "Nhiều đống; bốc tối đa một nửa của một đống."),
    ("boc-soi-h", "Một đống; bốc từ 1 đến m viên, khác số vừa bốc."),
];

pub(crate) const EXAMPLES: &[(&str, &str)] = &[
    (
        "winner",
        "WINNER (VNOI Marathon 2009): bốc một ước của một đống, và in số viên lớn nhất để thắng.",
    ),
    ("boc-soi-d", "Bốc sỏi D (sách giáo khoa): Nim với hai đống, và nước thắng."),
    (
        "ptit054",
        "Nhặt sỏi (PTIT): Nim misère với 3, 4 và 5 viên, sau một nước mở đầu được cho bằng lời.",
    ),
    ("coins", "Các hằng được đọc một lần, và mỗi đống trong nhiều đống in ra một chữ cái."),
    (
        "stick-sets",
        "Mỗi test có một tập các số viên được bốc, và các đống rất lớn: chương trình tự tìm chu kỳ.",
    ),
    ("pins", "Một xâu các ki; mỗi nước hạ một ki hoặc hai ki cạnh nhau."),
    ("knights", "Đống có hai trường và không có quy luật: các quân mã nhảy về góc bàn cờ."),
    ("euclid", "Đọc các test đến dòng kết thúc: trừ số lớn đi một bội của số nhỏ."),
    ("queen", "Đọc ghi bằng tệp thay cho vào ra chuẩn, và in mọi nước thắng của trò chơi Wythoff."),
    ("token", "Một quân cờ trên đồ thị có chu trình; ván không bao giờ kết thúc là hòa."),
    ("no-repeat", "Ghi nhớ và đếm số nước: bốc tối đa k viên, nhưng khác số vừa bốc ở đống đó."),
    (
        "squares-of-coins",
        "Số lượng thay cho các đống: một đồng xu đi về ô thấp hơn bất kỳ, và dữ liệu cho số xu ở mỗi ô.",
    ),
    (
        "maze",
        "Một lưới: quân cờ đi xuống hoặc sang phải qua các ô trống, bắt đầu từ góc trên bên trái.",
    ),
];
