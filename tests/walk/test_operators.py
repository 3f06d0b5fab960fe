import random

import pytest

from tests.walk import calls
from tests.walk.steps import Walk


def test_every_operator_is_walked_or_excused(bpy):
    named = [*calls.operators(), *calls.PREDICTED, *calls.EXCUSED]
    assert sorted(named) == sorted(dir(bpy.ops.hex_terrain)), "see tests/walk/calls.py"


@pytest.mark.slow
def test_the_walk_gives_every_operator_what_it_needs_to_do_its_work(bpy, tmp_path):
    walk = Walk(random.Random(0), tmp_path)
    walk.begin()
    for operator in calls.operators():
        for _ in range(8):
            if operator == "export_again":
                walk.build()
            if operator not in walk.done:
                walk.any_operator(operator)
    assert walk.done >= {*calls.operators()}
