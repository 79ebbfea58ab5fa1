//! The words of formulas.

super::catalogue! {
    formula, codes_in_json: false,

    // Outcomes and cells
    lost() "lost"
    won() "won"
    goal_cell() "goal"
    hot_cell() "win"
    value_of(state, value) "g({state}) = {value}"
    has_outcome(state, outcome) "{state} is {outcome}"
    is_goal(state) "{state} is the goal"
    is_hot(state) "{state} is next to the goal"
    is_out_of_play(state) "{state} is out of play"

    // Conditions
    conjunction() "and"
    disjunction() "or"
    and() " and "
    or_else() ", or "
    otherwise() ", else "
    either(others, last) "{others} or {last}"
    case(value, test) "{value} if {test}"
    is(term, what) "{term} is {what}"
    is_not(term, what) "{term} is not {what}"
    is_even(term) "{term} is even"
    is_odd(term) "{term} is odd"
    all_even(h) "every item of {h} is even"
    a_power_of_two() "a power of two"
    a_power_of(base) "a power of {base}"
    prime() "prime"
    a_square() "a square"
    a_fibonacci_number() "a Fibonacci number"

    // Whole laws, their domains and their exceptions
    lost_when(test) "lost exactly when {test}"
    exactly_when(outcome, test) "{outcome} exactly when {test}"
    never(outcome) "never {outcome}"
    lost_at_value(fields, value, law) "lost exactly when g({fields}) = {value}, where {law}"
    table(head, places, cells) "{head} = T[{places}] with T = {cells}"
    on_domain(law, domain) "{law}, for {domain}"
    from_heap(first) " for n >= {first}"
    never_falls(h) "{h} that never falls"
    never_rises(h) "{h} that never rises"
    rises(h) "{h} that rises"
    rises_from_one(h) "{h} that rises from 1 or more"
    except(law, values) "{law}, except {values}"
    except_that(law, cases) "{law}, except that {cases}"
    but(law, cases) "{law}; but {cases}"
    at_the_start(law) "at the start, {law}"
    at_start_of_play(law) "{law}, at the start of play"
    every_start(outcome, names) "the start is {outcome} for every {names}"
    start_lost_when(test) "the start is lost exactly when {test}"

    // Periods
    by_residue(cells, period) "[{cells}][n mod {period}]"
    rise_by_residue(period) "g(n + {period}) - g(n) depends only on n mod {period}"
    outcome_repeats(period) "n + {period} has the outcome of n"
    no_heap_in_play() "no heap is in play"
    as_in_the_table(last) "as in the table up to {last}, and no larger heap is in play"

    // Recursions and sequences
    lost_alike(heap, other) "{heap} is lost if {other} is"
    lost_unlike(heap, other) "{heap} is lost if {other} is won"
    rest_won(cases) "{cases}, and the rest are won"
    images(to, other, from) "({to} for g({other}) = {from})"
    by_root() "g(k²) = k, and otherwise g(n) = g(n - isqrt(n) - 1)"
    lost_at(heaps) "lost exactly at {heaps}"
    recurrence(seeds, rule) "{seeds}, … with a(i) = {rule}"
    in_turn(steps) "{steps} in turn"
    outcomes_in_runs(first, second, starts) "{first} and {second} in turn, in runs from {starts}"
    values_in_runs(values, starts) "g(n) = {values}, … in runs from {starts}"

    // Tuples
    for_each(term, item, items) "{term} for {item} in {items}"
    at_place(item) "{item} at place i"
    before_next(item) "{item} before z"
    bit_columns(items, modulus) "count(bit columns of {items} whose sum is no multiple of {modulus})"
    about_wrap() "wrap(x, s, p) is x below s, and s + (x − s) mod p from there on"
    about_drops(h) "drop i is {h}[i] − {h}[i+1], with 0 after the last item"
    about_counts(h) "counts({h}) says how often each different item occurs"
    about_spaces(h) "spaces({h}, c) are the free cells before each item of sorted({h}), from cell c"
    about_gaps(h, less, wall) "gap i is {h}[i] − {h}[i−1]{less}, with {wall} before the first item"

    // Automata
    automaton(states, numeration) "an automaton of {states} in {numeration}"
    automatic_values(fields, automaton) "g({fields}) is given by {automaton}"
    automatic_with_outcomes(fields, automaton, outcomes) "g({fields}) is given by {automaton}; {outcomes}"
    automatic_with_zeros(fields, automaton, shown) "g({fields}) is given by {automaton}, and is 0 at {shown}"
    accepted(automaton) "lost exactly where {automaton} accepts"
    accepted_such_as(automaton, shown) "lost exactly where {automaton} accepts: {shown}"

    // Theorems
    divisors() "g(0) = 0, g(n) = 1 + the number of trailing zero bits of n"
    proper_divisors() "g(0) = 0, g(n) = the number of trailing zero bits of n"
    prime_factors() "g(0) = g(1) = 0, g(n) = the number of prime factors of n, with repeats"
    less_one(law) "{law}, less 1"
    fraction(value, n, k, below) "{value} = {n}/{k} if {k} divides {n}, and otherwise {below}"
    steps(n, values, starts) "g({n}) is {values} in turn, from {n} = {starts} on"
    window(n, f) "g({n}) = f({n}) if {n} = 0 or f({n}) > f({n} − 1), and otherwise g({n} − f({n}) − 1), where f({n}) = {f}"
    one_two(period, third) "g(n) = 3 if n mod {period} = {third}, else (n mod {period}) mod 3"
    euclid_step(a, b, top) "for {a} ≥ {b}, let q = ⌊{top}/{b}⌋ (0 if {b} = 0) and r = {a} − q·{b}"
    euclid(start, a, b) "{start}: g({a}, {b}) = q − 1 if 0 < q ≤ g({b}, r), and otherwise q"
    misere_euclid(start, b) "{start}: lost exactly when q = 1 and ({b}, r) is won"
    no_small_term(n, limit) "{n}, as a sum of Fibonacci numbers, no two of them neighbours, has no term up to {limit}"
    fibonacci(test, n) "lost exactly when {test}; so where any amount but {n} may be taken, when {n} is 0 or a Fibonacci number"
    misere_fibonacci(test) "lost exactly when there is a move and {test}"
    wythoff(a, b) "lost exactly when min({a}, {b}) = ⌊|{a} − {b}| · φ⌋, where φ = (1 + √5)/2"
    misere_wythoff(law) "{law}, but (0, 1) and (2, 2) replace (0, 0) and (1, 2)"
    moore(modulus) "lost exactly when each binary digit is set in a multiple of {modulus} piles"
    silver_dollar() "the xor of the gaps before every other coin, starting with the last, for coins in order"
    misere_piles(sum) "lost exactly when {sum} is 0, or with no pile above 1 when it is 1"
    quotient(order, period, preperiod) "the misère quotient of order {order}, with φ(n + {period}) = φ(n) for n ≥ {preperiod}"
}

/// `lost` or `won`.
pub(crate) fn outcome(is_lost: bool) -> Message {
    if is_lost { lost() } else { won() }
}
