"""The package gives the command's answers, as Python's own kinds of value."""

import functools
import itertools
import json
import pickle
import random
import signal
import subprocess
import sys

import numpy as np
import pytest
import sprague
from conftest import PATIENCE
from sprague import Game, InputError, LimitError, ResultWarning

SLOW = "take t for t in 1..n if t * t % n == 7"


@pytest.mark.parametrize(
    ("ask", "args"),
    [
        (lambda: Game("kayles").solve([3, 4, 8], all=True), "solve kayles 3 4 8 --all"),
        (lambda: Game("nim").solve(np.array([2**63 - 1, 1])), "solve nim 2^63-1 1"),
        (lambda: Game("wythoff").solve([(3, 5), (4, 8)]), "solve wythoff 3 5 4 8"),
        (lambda: Game("nim").solve(range(1, 4), length=True), "solve nim 1 2 3 --length"),
        (
            lambda: Game("bash", set={"m": 6}, misere=True).solve("1e3 9", prefer="smallest"),
            "solve bash 1e3 9 --set m=6 --misere --prefer smallest",
        ),
        (lambda: Game("0.77").pattern(up_to=1e3), "pattern 0.77 --up-to 1e3"),
        (lambda: Game("kayles").quotient(), "quotient kayles"),
    ],
)
def test_reports_are_the_commands(command, ask, args):
    report, printed = ask(), json.loads(command(*args.split(), "--json").stdout)
    assert report == printed
    assert all(getattr(report, key) == value for key, value in printed.items())
    copy = pickle.loads(pickle.dumps(report))
    assert (copy, type(copy)) == (report, type(report))


def test_keys_are_attributes():
    solution = Game("take 1, 3, 4").solve([5, 6])
    move = solution.moves[0]
    assert (move.heap, move.from_, move.to, move.take, move.times) == (2, 6, [5], 1, None)
    assert (solution.length, solution.heaps[0].grundy) == (None, 3)
    assert not hasattr(solution, "winer")


def test_a_tuple_with_memory_is_read_back_as_it_is_reported():
    game = Game("state h..., last = 0; move (h[1:], h[0]) if h and h[0] > last")
    solution = game.solve([(1, 2, 3), ()])
    assert [heap.state for heap in solution.heaps] == [[[1, 2, 3], 0], [[], 0]]
    assert solution.moves[0].to == [[[2, 3], 1]]
    assert game.options(solution.moves[0].to[0]) == [[[[3], 2]]]
    assert game.solve(solution.moves[0].to).winner == game.solve(()).winner == "second"


def test_random_subtraction_games_match_a_naive_search():
    rng = random.Random(9)
    for _ in range(60):
        amounts = set(rng.sample(range(1, 12), 3))
        game = Game("let S = [1]; take S", set={"S": amounts})

        @functools.cache
        def grundy(n, amounts=frozenset(amounts)):
            reached = {grundy(n - t) for t in amounts if t <= n}
            return next(value for value in itertools.count() if value not in reached)

        assert game.table(60).tolist() == [grundy(n) for n in range(61)]
        a, b = rng.randrange(60), rng.randrange(60)
        assert game.solve([a, b]).grundy == grundy(a) ^ grundy(b)
        assert game.options(a) == [[a - t] for t in sorted(amounts) if t <= a]


def test_options_of_splits_tuples_and_memory():
    assert Game("kayles").options(4) == [[1, 2], [3], [1, 1], [2]]
    assert Game("wythoff").options((1, 1)) == [[[0, 1]], [[1, 0]], [[0, 0]]]
    assert Game("no-repeat").options((5, 2)) == [[[4, 1]], [[2, 3]]]
    assert len(Game("no-repeat").options(5)) == 3


def test_tables_are_arrays_that_know_their_basis(command):
    table = Game("cut").table("1..6")
    rows = json.loads(command("table", "cut", "1..6", "--json").stdout)["values"]
    assert table.tolist() == [[-1 if cell is None else cell for cell in row] for row in rows]
    assert (table.dtype, table.start, table.of, table.basis) == (np.int64, 1, "grundy", "computed")
    copy = pickle.loads(pickle.dumps(table))
    assert (copy == table).all() and (copy.start, copy.basis) == (1, "computed")
    assert (table[1:].basis, table[1:].start) == ("computed", None)
    assert table.copy().start == 1
    assert type(table + 1) is np.ndarray and type(table.sum()) is np.int64
    assert Game("nim", misere=True).table(range(3)).tolist() == [1, 0, 1]
    assert Game("kayles").table(5, of="genus")[5] == [4, [1, 4, 6]]
    assert Game("chomp").table(2, items=3).shape == (3, 3, 3)


def test_no_value_is_cut_short_by_its_type():
    for n, dtype in [(127, np.int8), (128, np.int16), (2**15, np.int32)]:
        table = Game("nim").table(n, compact=True)
        assert (table.dtype, table[-1]) == (dtype, n)
    assert Game("lasker").table(range(2**63 - 1, 2**63)).tolist() == [2**63]


def test_code_is_the_commands(command):
    code = Game("nim").code("python", size=range(1, 10), won="Alice", cases="1..5")
    flags = "--lang python --size 1..9 --won Alice --cases 1..5"
    assert code == command("code", "nim", *flags.split()).stdout
    assert pickle.loads(pickle.dumps(code)).basis == "proved"


def test_claims_are_decided_and_exported(command):
    game = Game("bash", set={"m": 4})
    assert game.prove(grundy="n % (m + 1)").status == "proved"
    refuted = game.prove(lost="n % 4 == 0")
    assert (refuted.status, refuted.counterexample.state) == ("refuted", 4)
    assert refuted.counterexample.move.to == [0]
    assert pickle.loads(pickle.dumps(refuted)) == refuted
    file = Game("nim").prove(grundy="n", export="mona")
    assert file == command("prove", "nim", "--grundy", "n", "--export", "mona").stdout
    assert "ws1s;" in game.pattern(export="mona")
    with pytest.raises(InputError, match="either `lost` or `grundy`"):
        game.prove()


def test_a_game_pickles_without_its_file(tmp_path):
    path = tmp_path / "mine.game"
    path.write_text("let m = 2\r\ntake 1..m # é", encoding="utf-16")
    game = Game(path, set={"m": 4}, misere=True)
    assert game == Game(str(path), set={"m": "4"}, misere=True)
    path.unlink()
    assert pickle.loads(pickle.dumps(game)).solve(6).winner == "second"
    with pytest.raises(InputError, match="no such file"):
        Game(path)


@pytest.mark.parametrize(
    ("game", "position", "kind"),
    [
        ("take divisor(n)", 3, InputError),
        ("kayls", 3, InputError),
        ("nim", -1, InputError),
        ("nim", 2**63, InputError),
        ("wythoff", 3, InputError),
        ("move (n + 1) % 3", 1, InputError),
        ("take " + "(" * 300, 1, LimitError),
    ],
)
def test_errors_have_the_commands_messages(command, game, position, kind):
    with pytest.raises(kind) as caught:
        Game(game).solve(position)
    assert f"error: {caught.value.message}\n" in command("solve", game, str(position)).stderr
    assert str(pickle.loads(pickle.dumps(caught.value))) == str(caught.value)


def test_a_tuple_stays_a_tuple_in_a_constant():
    rule = "let T = (0, 0); state a, b; move (a - 1, b), (a, b - 1); goal (a, b) == T"
    assert Game(rule, set={"T": (1, 0)}).solve((2, 0)).winner == "first"
    for amounts in [(2,), (2, 9), np.array([2])]:
        assert Game("let S = [1]; take S", set={"S": amounts}).options(3) == [[1]]


def test_a_data_frame_is_read_by_its_values():
    class Frame:
        def __iter__(self):
            return iter([0, 1])

        def __array__(self):
            return np.array([[1, 2], [3, 5]])

    assert [heap.state for heap in Game("wythoff").solve(Frame()).heaps] == [[1, 2], [3, 5]]


def test_bounds_of_code_are_read_or_refused():
    code = Game("bash").code
    assert code(vary={"m": range(1, 5)}, case="{m} {count} {heaps}", size=9) == code(
        vary="m=1..4", case="{m} {count} {heaps}", size="9"
    )
    for pair in [{"heaps": (1, 5)}, {"size": [1, 5]}]:
        with pytest.raises(TypeError, match="text or a range"):
            code(**pair)


def test_doubtful_arguments_are_refused():
    nim = Game("nim")
    for position in [1e18, [2.5], [], [10**5000], [float("nan")]]:
        with pytest.raises(InputError):
            nim.solve(position)
    for position in [None, b"12", {1: 2}]:
        with pytest.raises(TypeError):
            nim.solve(position)
    for ask in [
        lambda: nim.solve(1, prefer="best"),
        lambda: nim.solve(1, time_limit=0),
        lambda: nim.table(range(0, 9, 2)),
        lambda: nim.table(-1),
        lambda: nim.solve(1, memory_limit="1G"),
        lambda: nim.code(heaps=0),
        lambda: Game("fibonacci").solve([(10, 2)]),
        lambda: nim.code("cobol"),
    ]:
        with pytest.raises(InputError):
            ask()


def test_limits_and_checked_laws_do_not_pass_in_silence():
    with pytest.raises(LimitError, match="time limit") as caught:
        Game(SLOW).table(10**6, no_pattern=True, time_limit=0.2)
    assert len(caught.value.partial) < 10**6
    with pytest.raises(LimitError, match="memory limit") as caught:
        Game("take 1 if n < 5; move n + 1 if n >= 5").table(9, memory_limit=4e6)
    assert caught.value.partial.tolist() == [0, 1, 0, 1, 0]
    with pytest.raises(LimitError, match="memory limit"):
        Game("nim").options(10**18, memory_limit=1e7)
    with pytest.raises(LimitError, match="moves"):
        Game("nim").options(10**18, time_limit=None)
    with pytest.warns(ResultWarning, match="incomplete"):
        assert Game("nim").solve([2**40, 1], length=True).limit.kind
    with pytest.warns(ResultWarning, match="not proved"):
        game = Game("take t for t in powers(2, n) if totient(2 * t) == t")
        assert game.table(range(10**18, 10**18 + 3)).basis == "checked"


@pytest.mark.parametrize("call", [f"Game({SLOW!r}).table(10**7)", "Game('0.007').table(10**8)"])
def test_the_gil_is_free_and_ctrl_c_interrupts(call):
    # The timer is another thread, so it runs only if the engine has let go of the GIL.
    script = f"""
import threading
from sprague import Game
try:
    threading.Timer(0.3, lambda: print(flush=True)).start()
    {call}
except KeyboardInterrupt:
    print(Game('nim').solve(1).winner)
"""
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE) as child:
        child.stdout.readline()
        child.send_signal(signal.SIGINT)
        assert child.communicate(timeout=PATIENCE)[0] == b"first\n"


def test_markup_stays_text_in_jupyter():
    game = Game("take 1 if n < 9 # <script>")
    shown = [game, game.solve(3), game.table(30), game.pattern(), game.code(size="0..9")]
    pages = [each._repr_html_() for each in [*shown, Game("wythoff").table(3)]]
    assert "&lt;script&gt;" in pages[0] and "first player wins" in pages[1]
    assert all(pages) and not any("<script" in page for page in pages)


def test_every_built_in_game_is_in_the_package(command):
    listed = json.loads(command("games", "--json").stdout)["games"]
    assert sprague.games() == {game["name"]: game["description"] for game in listed}
    assert all(Game(game["name"]).rule == game["rule"] for game in listed)


def test_a_slip_in_a_rule_warns_once_at_the_callers_line() -> None:
    with pytest.warns(sprague.SlipWarning, match="did you mean `take 1, 3, 4`") as caught:
        game = Game("take 1, 3 or 4")
        reports = [game.solve(9), game.solve("9"), game.pattern(), game.quotient()]
        assert pickle.loads(pickle.dumps(game)).warnings == game.warnings
    assert [warning.filename for warning in caught] == [__file__]
    assert (game.warnings[0].code, game.warnings[0].location.text) == (
        "operator_as_comma",
        "3 or 4",
    )
    assert all(report.warnings == game.warnings for report in reports)
    assert str(pickle.loads(pickle.dumps(caught[0].message))) == str(caught[0].message)


def test_a_slip_in_a_position_warns() -> None:
    with pytest.warns(sprague.SlipWarning, match="did you mean `1000000`"):
        assert Game("nim").solve("1 000 000")["warnings"][0].code == "thousands_separator"
    with pytest.warns(ResultWarning, match="`0 3`"):
        assert Game("nim").options("03") == [[2], [1], [0]]
    assert Game("nim").solve([1, 0, 0]).warnings is None


def test_explain_names_the_method_that_served(capsys):
    assert Game("kayles").solve("1e18", explain=True).basis == "proved"
    served = [line for line in capsys.readouterr().err.splitlines() if "served:" in line]
    assert len(served) == 1 and served[0].startswith("law")
    Game("kayles").table(9)
    assert capsys.readouterr().err == ""


def test_messages_name_keywords_and_have_codes():
    with pytest.raises(InputError, match="as in `items=2`") as caught:
        Game("chomp").table(3)
    assert caught.value.code == "needs_items"
    with pytest.raises(InputError, match='`size="9..1"` holds no number') as caught:
        Game("nim").code(size="9..1")
    assert caught.value.arguments["cause"]["code"] == "bounds_empty"
    with pytest.raises(LimitError, match="; `memory_limit` raises it"):
        Game("take 1 if n < 5; move n + 1 if n >= 5").table(9, memory_limit=4e6)


def test_code_takes_the_order_of_items(command):
    code = Game("chomp").code(sorted="nonincreasing", heaps=2, size="1..3")
    flags = "--sorted nonincreasing --heaps 2 --size 1..3"
    assert code == command("code", "chomp", *flags.split()).stdout


def test_a_table_may_have_a_range_for_each_field() -> None:
    wythoff = Game("wythoff")
    strip = wythoff.table((range(2, 4), range(5, 40)))
    assert (strip.start, strip.starts, strip[1:].starts) == (2, (2, 5), None)
    assert strip.tolist() == wythoff.table(39)[2:4, 5:].tolist()
    assert Game("chomp").table((1, 2, 3)).shape == (2, 3, 4)


def test_a_table_lists_its_lost_heaps() -> None:
    pairs = Game("wythoff").table((3, 1000), lost=True)
    assert (pairs.tolist(), pairs.basis) == ([[0, 0], [1, 2], [2, 1], [3, 5]], "proved")
    assert Game("bash").table(9, lost=True).tolist() == [0, 4, 8]
    assert Game("wythoff").table((range(8, 9), 3), lost=True).shape == (0, 2)


def test_draws_are_named_and_an_order_counts_only_if_it_is_given():
    game = Game("draws; move v for (u, v) in [(0, 1), (1, 0), (1, 2), (3, 3), (3, 1)] if u == n")
    assert game.solve(3).winner == "draw"
    assert "is a draw" in game.solve(3)._repr_html_()
    assert game.solve(1).moves[0].to == [2]
    assert game.solve(1, prefer="largest").moves[0].to == [0]
    assert game.table(3, compact=True).tolist() == [0, 1, 0, -2]


def test_a_problem_file_answers_its_input():
    problem = Game(sprague.examples()["boc-soi-d"])
    output = problem.run("7 12".encode("utf-16"))
    assert (output, output.basis) == ("1\n2 5\n", "proved")
    assert "nim_sum" in problem.code("python")
    with pytest.warns(sprague.SlipWarning, match="goes on"):
        assert problem.run("1 1 1") == "0\n"
    with pytest.raises(sprague.InputError, match="ends too early"):
        problem.run("7")
