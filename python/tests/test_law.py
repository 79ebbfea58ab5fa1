"""A pattern called as a function."""

import pickle

import numpy as np
import pytest
import sprague


def test_a_law_of_one_field_gives_the_table():
    game = sprague.Game("take 1..n/2")
    law = pickle.loads(pickle.dumps(game.pattern()))
    table = np.asarray(game.table(499, no_pattern=True))
    assert (law(np.arange(500).reshape(20, 25)) == table.reshape(20, 25)).all()
    assert law(10**18) == 5 * 10**17 and type(law(7)) is int
    assert law([]).shape == (0,)


def test_a_law_of_outcomes_tells_the_lost_states():
    law = sprague.Game("wythoff").pattern()
    assert (law((3, 5)), law(3, 6)) == (True, False)
    assert law([[1, 2], [2, 2]]).tolist() == [True, False]
    lost = law(np.arange(8)[:, None], np.arange(8, dtype="uint8"))
    assert [(a, b) for a, b in np.argwhere(lost) if a <= b] == [(0, 0), (1, 2), (3, 5), (4, 7)]


def test_a_law_of_tuples_takes_any_length():
    law = sprague.Game("staircase").pattern()
    game = sprague.Game("staircase")
    for state in [(), (4,), (1, 2, 3, 4, 5)]:
        assert law(state) == (game.solve([state]).grundy if state else 0)


@pytest.mark.parametrize("state", [(-1, 2), (1, 2, 3), (1,), (2**63, 1), (0.5, 1), (1e18, 1)])
def test_what_is_no_state_is_refused(state):
    with pytest.raises(sprague.InputError):
        sprague.Game("wythoff").pattern()(state)


def test_no_law_is_no_function():
    with pytest.raises(sprague.InputError, match="no expression"):
        sprague.Game("squares").pattern(up_to=200)(5)
