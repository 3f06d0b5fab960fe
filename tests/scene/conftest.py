import pytest


@pytest.fixture(autouse=True)
def no_traceback(capfd):
    """Blender prints, and does not raise, what goes wrong in a handler or a property."""
    yield
    assert "Traceback" not in "".join(capfd.readouterr())


@pytest.fixture
def live(bpy):
    from tests.scene.inspection import add_map

    return add_map()
