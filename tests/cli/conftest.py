import pytest

from hex_terrain_addon.cli.main import main


@pytest.fixture
def command(capfd, tmp_path, monkeypatch):
    """Runs a command line in an empty folder, and gives its status, output and messages."""
    monkeypatch.chdir(tmp_path)

    def run(line):
        capfd.readouterr()
        return main(line.split()), *capfd.readouterr()

    return run
