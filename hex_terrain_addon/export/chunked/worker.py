"""A second Blender that builds pieces: how it is set up, and what it does once it runs."""

import json
import os
import pickle
import shutil
import signal
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import asdict
from pathlib import Path
from queue import SimpleQueue
from tempfile import TemporaryDirectory
from threading import Thread
from typing import Any

import bpy

from ...formats.document.header import header_from_plain, header_to_plain
from ...model.errors import HexTerrainError
from ...model.notices import collecting
from ...scene.files.assets import pack_assets, unpack_assets
from ..options import BuildOptions
from ..second_blender import command_for
from .piece_export import Exporter, Task
from .worker_pool import ANSWER, spread

_ASSETS = "assets.blend"


@contextmanager
def farmed_out(
    exporter: Exporter, tasks: list[Task], count: int, assets: set[Any]
) -> Iterator[Iterator[Any]]:
    """Start ``count`` workers, which get the data-blocks ``assets``. It steps as each task ends."""
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        scratch = Path(folder)
        pack_assets(scratch / _ASSETS, assets)
        command = command_for(scratch, serve, folder)
        setup = {
            **vars(exporter),
            "header": header_to_plain(exporter.header),
            "folder": exporter.folder.absolute(),
            "options": asdict(exporter.options),
        }
        with closing(spread(command, count, scratch, setup, tasks)) as endings:
            yield endings


def serve(scratch: str) -> None:
    """A worker's life. It ends only when it is killed, or when the process that started it ends."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for that process to answer
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    messages: SimpleQueue = SimpleQueue()
    Thread(target=_listen, args=(messages, scratch), daemon=True).start()
    exporter = None
    while True:
        message, answer = messages.get(), {}
        try:
            if exporter:
                exporter.carry_out(message)
            else:
                exporter = _set_up(message, Path(scratch, _ASSETS))
        except HexTerrainError as error:
            answer = {"error": str(error)}
        except Exception as error:
            answer = {"error": f"a Blender that shared the build failed: {error!r}"}
        answers.write(b"\n" + ANSWER + json.dumps(answer).encode() + b"\n")
        answers.flush()


def _listen(messages: SimpleQueue, scratch: str) -> None:
    with os.fdopen(0, "rb") as stream:
        try:
            while True:
                messages.put(pickle.load(stream))
        finally:
            shutil.rmtree(scratch, ignore_errors=True)  # its owner is gone
            os._exit(1)


def _set_up(setup: dict[str, Any], assets: Path) -> Exporter:
    bpy.ops.wm.read_homefile(use_empty=True, use_factory_startup=True)
    unpack_assets(assets)
    with collecting():  # whoever read the map has had its warnings
        header = header_from_plain(setup["header"])
    setup = setup | {"header": header, "options": BuildOptions.from_dict(setup["options"])}
    return Exporter(**setup)
