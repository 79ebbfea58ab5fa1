//! Every coded message in English. A flag is spelt as the command spells it.

super::catalogue! {
    // Parts of other messages
    after(lead, cause) "{lead} {cause}"
    did_you_mean(text) "did you mean `{text}`?"
    out_of_effort() "the work set aside for this step ran out"

    // Requests
    not_an_object(cause) "the request must be a JSON object: {cause}"
    unknown_question(name) "no question is called `{name}`"
    known_questions(names) "the questions are: {names}"
    unknown_key(key, known) "unknown key `{key}`; this question takes {known}"
    missing_key(key) "the request needs `{key}`"
    in_key(key, cause) "in `{key}`: {cause}"
    not_a_flag(key) "`{key}` must be true or false"
    not_text(key) "`{key}` must hold text, or numbers in plain digits"
    not_a_choice(key, words, word) "`{key}` must be one of {words}, not `{word}`"
    not_one_number() "give one number, such as `30` or `1e6`"
    bad_sizes() "the table's size must be one number or a range, such as `50` or `10..50`"
    sizes_fall(first, last) "the range {first}..{last} is empty; did you mean {last}..{first}?"
    bad_setting() "write a name, `=` and a value, as in `--set m=5`"
    no_files() "the server reads no file; send the rule's text"
    table_too_large(most) "a table here holds at most {most} values; `sprague table` has no such limit"
    ambiguous_move(number) "move {number} can mean several moves"
}
