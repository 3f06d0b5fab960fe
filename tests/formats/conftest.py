import pytest

from hex_terrain_addon.files import load
from hex_terrain_addon.model.errors import HexTerrainError
from hex_terrain_addon.model.notices import collecting


class Reader:
    """Loads text or bytes as a file, and keeps what the import said."""

    def __init__(self, folder):
        self.folder = folder

    def __call__(self, name, content, **options):
        path = self.folder / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        with collecting() as notices:
            hex_map = load(path, **options)
        self.said = "\n".join(notice.message for notice in notices)
        self.warned = "\n".join(notice.message for notice in notices if notice.is_warning)
        return hex_map

    def refusal(self, name, content, **options):
        with pytest.raises(HexTerrainError) as caught:
            self(name, content, **options)
        message = str(caught.value)
        assert name in message and "\n" not in message
        return message


@pytest.fixture
def read(tmp_path):
    return Reader(tmp_path)
