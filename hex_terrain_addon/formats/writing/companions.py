"""Replaces a file together with its companions: a .bin, images, the map's data.

No system renames two files at once. So each old file gets a spare name until all the new ones are
in place. Meanwhile an old .gltf reads the spares, and a failure restores the files from them.
"""

import filecmp
import json
import os
import shutil
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import quote, unquote

from ...model.errors import HexTerrainError
from .atomic import hidden_beside, replacing, sync, writing


@contextmanager
def replacing_together(path: Path, draft_name: str) -> Iterator[Path]:
    """Yield a draft in an empty folder. If the block succeeds, the draft becomes ``path``.

    All else in the folder goes beside it first, under the same names.
    """
    with ExitStack() as itself, ExitStack() as beside:
        staged = itself.enter_context(replacing(path))
        with TemporaryDirectory() as folder:
            yield (draft := Path(folder, draft_name))
            _stage(draft, staged)
            companions = [path.with_name(own.name) for own in sorted(draft.parent.iterdir())]
            for file in companions:
                _stage(Path(folder, file.name), beside.enter_context(replacing(file)))
        if companions:
            with _old_files_kept(path, companions):
                beside.close()
                itself.close()


def _stage(draft: Path, staged: Path) -> None:
    shutil.move(draft, staged, shutil.copyfile)  # some disks refuse to be given a file's mode
    sync(staged)  # before any is replaced


@contextmanager
def _old_files_kept(path: Path, companions: Sequence[Path]) -> Iterator[None]:
    files = [*companions, path]  # a .gltf reads the spares until its companions are back
    spares = {file: hidden_beside(file.resolve()) for file in files if file.exists()}
    with ExitStack() as tidying:
        for file, spare in spares.items():
            tidying.callback(_remove, spare)
            with writing(file):
                _duplicate(file.resolve(), spare)
        try:
            if path in spares and path.suffix.lower() == ".gltf":
                _redirect(path, spares)
            yield
        except BaseException:
            removals = tidying.pop_all()  # the spares may be all that is left of the old files
            _restore(files, spares)
            removals.close()
            raise


def _duplicate(file: Path, copy: Path) -> None:
    try:
        os.link(file, copy)
    except OSError:  # the disk has no hard links
        shutil.copyfile(file, copy)
        with suppress(OSError):
            shutil.copystat(file, copy)


def _redirect(gltf: Path, spares: Mapping[Path, Path]) -> None:
    """Have a .gltf read the spares of the files that it names."""
    try:
        document = json.loads(gltf.read_bytes())
        entries = [*document.get("buffers", ()), *document.get("images", ())]
        named = [gltf.parent / unquote(entry.get("uri", "")) for entry in entries]
    except (ValueError, TypeError, AttributeError, RecursionError):
        return  # it is no glTF, so nothing can break it
    for entry, own in zip(entries, named, strict=True):
        for file, spare in spares.items():
            with suppress(OSError, ValueError):  # it names no file, or one on another drive
                if own.samefile(file):
                    relative = Path(os.path.relpath(spare, gltf.parent.resolve()))
                    entry["uri"] = quote(relative.as_posix())
    with replacing(gltf) as staged:
        staged.write_text(json.dumps(document))


def _restore(files: Sequence[Path], spares: Mapping[Path, Path]) -> None:
    try:
        for file in files:
            with writing(file):
                if file not in spares:
                    file.resolve().unlink(missing_ok=True)
                elif not _are_alike(file, spares[file]):
                    with replacing(file) as staged:
                        staged.unlink()
                        _duplicate(spares[file], staged)
    except HexTerrainError as error:
        kept = "".join(f"; the old {old.name} is kept as {new.name}" for old, new in spares.items())
        raise HexTerrainError(f"{error}; some files are already replaced{kept}") from None


def _are_alike(file: Path, spare: Path) -> bool:
    """A file that is locked may not be readable, so its identity is tried first."""
    return file.samefile(spare) or filecmp.cmp(file, spare, shallow=False)


def _remove(file: Path) -> None:
    with suppress(OSError):
        file.unlink()
