import fuzz
import pytest


@pytest.mark.parametrize("target", dict.fromkeys(fuzz.TARGETS), ids=lambda target: target.__name__)
def test_any_input_gives_a_result_or_a_clear_error(target):
    for seed in range(300):
        fuzz.attempt(target, seed)
