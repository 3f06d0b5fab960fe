import shutil

import pytest


def pytest_configure(config):
    config.addinivalue_line("markers", "examples: runs the examples in Chromium and Mono")


@pytest.fixture
def program(missing):
    """Call it with the names that a program may have, to get its path."""

    def find(*names):
        return next(filter(None, map(shutil.which, names)), None) or missing(f"no {names[0]}")

    return find
