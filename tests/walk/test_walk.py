import os
import subprocess
import sys
from pathlib import Path

from tests.allocator import like_the_blender_program


def test_operators_undo_files_and_streaming_mixed_at_random_match_plain_dictionaries():
    steps = "4000" if os.environ.get("HYPOTHESIS_PROFILE") == "long" else "150"
    command = [sys.executable, "-m", "tests.walk", steps]
    done = subprocess.run(
        command, cwd=Path(__file__).parents[2], env=like_the_blender_program(), capture_output=True
    )
    console = (done.stdout[-500:] + done.stderr).decode(errors="replace")
    assert done.returncode == 0 and b"finished" in done.stdout, console
    assert "Traceback" not in console, console
