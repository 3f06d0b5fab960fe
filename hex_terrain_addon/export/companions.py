"""Replaces a file together with its companions: a .bin, images, the map's data.

No system renames two files at once. So the old ones get second names until all the new ones are in
place. A failure puts them back, and after a kill the old .gltf reads from them.
"""

import json
import os
import shutil
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import quote, unquote

from ..formats.atomic import hidden_beside, replacing


@contextmanager
def replacing_together(path: Path) -> Iterator[Path]:
    """Yield a draft of ``path``, under its final name in an empty folder.

    If the block succeeds, all in that folder goes beside ``path``, which is replaced last.
    """
    with ExitStack() as steps:
        outermost = steps.enter_context(ExitStack())
        staged = steps.enter_context(replacing(path))
        folder = Path(steps.enter_context(TemporaryDirectory()))
        yield (draft := folder / (path.stem + path.suffix.lower()))
        shutil.move(draft, staged)
        companions = [path.with_name(own.name) for own in sorted(folder.iterdir())]
        for companion in companions:
            shutil.move(folder / companion.name, steps.enter_context(replacing(companion)))
        if companions:
            outermost.enter_context(_old_files_kept(path, companions))


@contextmanager
def _old_files_kept(path: Path, companions: Sequence[Path]) -> Iterator[None]:
    files = [*companions, path]
    spares = {file: hidden_beside(file.resolve()) for file in files if file.exists()}
    with ExitStack() as tidying:
        for file, spare in spares.items():
            tidying.callback(_remove, spare)
            _duplicate(file.resolve(), spare)
        try:
            if path in spares and path.suffix.lower() == ".gltf":
                _redirect(path, {file.name: spare for file, spare in spares.items()})
            yield
        except BaseException:
            for file in files:
                _put_back(file.resolve(), spares.get(file))
            raise


def _duplicate(file: Path, spare: Path) -> None:
    try:
        os.link(file, spare)
    except OSError:  # the disk has no hard links
        shutil.copy2(file, spare)


def _redirect(gltf: Path, spares: Mapping[str, Path]) -> None:
    """Have a .gltf read the spares of the files that it names."""
    try:
        document = json.loads(gltf.read_bytes())
        for entry in (*document.get("buffers", ()), *document.get("images", ())):
            if spare := spares.get(unquote(entry.get("uri", ""))):
                entry["uri"] = quote(Path(os.path.relpath(spare, gltf.parent.resolve())).as_posix())
    except (ValueError, TypeError, AttributeError, RecursionError):
        return  # it is no glTF, so nothing can break it
    with replacing(gltf) as staged:
        staged.write_text(json.dumps(document))


def _put_back(file: Path, spare: Path | None) -> None:
    if spare is None:
        _remove(file)
        return
    with suppress(OSError):  # a file that is locked was never replaced
        spare.replace(file)


def _remove(file: Path) -> None:
    with suppress(OSError):
        file.unlink()
