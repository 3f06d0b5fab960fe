import pytest

from hex_terrain_addon import progress_meter as meter
from hex_terrain_addon.model.notices import UNCOUNTED, long_step, progress


@pytest.fixture
def seen():
    return []


def metered(seen):
    return meter.progress_meter(lambda *state: seen.append(state), lambda: seen.append("hidden"))


def test_a_quick_loop_shows_nothing(seen, monkeypatch):
    monkeypatch.setattr(meter, "_SECONDS_BETWEEN_UPDATES", 3600)
    with metered(seen):
        list(progress(range(100), "Meshing"))
    assert seen == []


def test_a_long_step_shows_at_once_and_again_after_a_loop_within_it(seen, monkeypatch):
    monkeypatch.setattr(meter, "_SECONDS_BETWEEN_UPDATES", 0)
    with metered(seen), long_step("Building"):
        list(progress(range(2), "Meshing"))
    building = ("Building", 0, UNCOUNTED)
    assert seen == [building, ("Meshing", 0, 2), ("Meshing", 1, 2), building, "hidden"]


def test_a_loop_that_fails_is_hidden(seen, monkeypatch):
    monkeypatch.setattr(meter, "_SECONDS_BETWEEN_UPDATES", 0)
    with pytest.raises(MemoryError), metered(seen):
        for _ in progress(range(2), "Meshing"):
            raise MemoryError
    assert seen == [("Meshing", 0, 2), "hidden"]
