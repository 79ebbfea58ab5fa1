"""Results and errors in Vietnamese."""

import pickle
from typing import Any

import pytest
from sprague import Game, InputError


def test_each_result_has_the_translation_of_its_reason() -> None:
    game = pickle.loads(pickle.dumps(Game("nim", locale="vi")))
    results: list[Any] = [game.solve([3, 5]), game.pattern(), game.table(5), game.code("cpp")]
    for result in results:
        assert result.translations[result.reason] == "định lý Bouton cho Nim"
    assert "translations" not in Game("nim").solve([3, 5])


def test_an_error_has_its_message_and_help() -> None:
    with pytest.raises(InputError) as caught:
        Game("take divisor(n)", locale="vi")
    assert caught.value.translations == {
        caught.value.message: "không có hàm `divisor`",
        caught.value.help: "có phải ý bạn là `divisors`?",
    }
    with pytest.raises(InputError, match="one of en, vi"):
        Game("nim", locale="fr")  # type: ignore[arg-type]
