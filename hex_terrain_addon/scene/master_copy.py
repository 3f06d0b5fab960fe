"""Links a map to a JSON file that a team keeps in version control.

The link records the file's digest and the map's revision from when the two last agreed. Each side
is changed if it no longer matches, and neither is replaced unasked while it is changed.
"""

import enum
import functools
import hashlib
import os
import secrets
from dataclasses import asdict, dataclass, replace
from pathlib import Path

import bpy

from ..formats.atomic import replacing
from ..formats.json_map import read_json, write_json
from ..formats.messages import counted, located
from ..formats.text import decode
from ..model.errors import HexTerrainError
from ..model.hexmap import HexMap
from ..model.limits import MAX_FILE_BYTES
from ..model.notices import inform, warn
from .live import LiveMap
from .storage import LINK, Store


class State(enum.Enum):
    SAME = "Up to date"
    EDITED = "Saving will write the edits"
    FILE_CHANGED = "The file has changed on disk"
    BOTH_CHANGED = "Both map and file have changed"
    MISSING = "The file is missing"


@dataclass(frozen=True)
class Link:
    id: str
    path: str  # absolute, or from the .blend's folder if it starts with //
    relative: bool  # whether it should be, once the .blend has a folder
    digest: str = ""
    revision: str = ""

    @property
    def file(self) -> Path:
        return _files.get(self.id) or _resolved(self.path, _open_blend())


# Undo takes a link's digest back, but not the file. These are the digests that each map's file
# has had, in an unbroken run of our own writes, so that undo is not taken for another's change.
_own_writes: dict[tuple[str, Path], list[str]] = {}
# Likewise, undo can bring back a relative path from before the .blend moved to another folder.
_files: dict[str, Path] = {}  # by the link's id
_owners: dict[int, set[int]] = {}  # the original roots of each store, all by session_uid


def link_of(live: LiveMap) -> Link | None:
    """The link of a map. A duplicate has none, though it shares its store until it is edited."""
    store = live.store
    link = _stored_link(store)
    if link is None or store.index.library:
        return None
    if store.index.session_uid not in _owners:
        take_over_link(LiveMap(store.roots()[0]))
    return link if live.root.session_uid in _owners[store.index.session_uid] else None


def take_over_link(live: LiveMap) -> None:
    """Count this root as the original, and not a duplicate, of its store's map."""
    _owners.setdefault(live.store.index.session_uid, set()).add(live.root.session_uid)


def state_of(live: LiveMap, quickly: bool = False) -> State:
    """``quickly`` trusts the file's size and time, which is good enough for a panel."""
    link = _required_link(live)
    digest = _digest_unless_touched(link.file) if quickly else _digest(link.file)
    if digest is None:
        return State.MISSING
    edited = link.revision != live.revision
    if digest == link.digest:
        return State.EDITED if edited else State.SAME
    writes = _own_writes.get((live.store.id, link.file), [""])
    if digest == writes[-1] and link.digest in writes:
        return State.EDITED
    return State.BOTH_CHANGED if edited else State.FILE_CHANGED


def link(live: LiveMap, path: str, relative: bool = True) -> None:
    """Link a map to a file. A new file is written; one that differs is left for a choice."""
    if path.startswith("//") and not _open_blend():
        raise HexTerrainError(f"save the .blend first, so that {path} has a folder to start from")
    file = _resolved(path, _open_blend())
    if file.suffix.lower() != ".json":
        raise HexTerrainError(f"a master copy must be a .json file, not {file.name!r}")
    relative = relative or path.startswith("//")
    new = Link(secrets.token_hex(8), _spelled(file, _open_blend(), relative), relative)
    live.check_editable()
    if (digest := _digest(file)) is None:
        _write(live, new)
    elif _read(file) == live.read():
        _store_link(live, replace(new, digest=digest, revision=live.revision))
    else:
        _store_link(live, new)
        warn(f"{file.name} differs from the map: choose Reload or Overwrite")
    take_over_link(live)


def unlink(live: LiveMap) -> None:
    _required_link(live)
    del live.own_store().index[LINK]


def reload(live: LiveMap, discard_edits: bool = False) -> None:
    """Update a map in place from its file."""
    link = _required_link(live)
    digest = _digest(link.file)  # first, so that a change during the read is noticed later
    hex_map = _read(link.file)
    if has_unwritten_edits(live) and not discard_edits and hex_map != live.read():
        raise HexTerrainError(
            f"{live.root.name} has edits that are not in {link.file.name}; "
            "reload with discard_edits=True to lose them"
        )
    change = live.write(hex_map, ride=False)
    _store_link(live, replace(link, digest=digest or "", revision=live.revision))
    inform(f"Reloaded {link.file.name}: {counted(len(change.cells), 'cell')} changed")


def has_unwritten_edits(live: LiveMap) -> bool:
    return state_of(live) in (State.EDITED, State.BOTH_CHANGED)


def write(live: LiveMap, overwrite: bool = False) -> None:
    """Write a map to its file now."""
    link = _required_link(live)
    if not overwrite and state_of(live) in (State.FILE_CHANGED, State.BOTH_CHANGED):
        raise HexTerrainError(
            f"{link.file} has changed on disk; write with overwrite=True to replace it"
        )
    _write(live, link)


def write_if_safe(live: LiveMap) -> None:
    """What saving the .blend does."""
    if (link := link_of(live)) is None:
        if _stored_link(live.store) and not live.store.is_shared:
            del live.store.index[LINK]  # it was the original's, which is gone
    elif state_of(live) is State.EDITED:
        _write(live, link, in_place=True)
    else:
        warn_if_changed(live, "was not written: it ")


def warn_if_changed(live: LiveMap, consequence: str = "") -> None:
    link = link_of(live)
    if link is None or (state := state_of(live)) in (State.SAME, State.EDITED):
        return
    cause = "is missing" if state is State.MISSING else "has changed on disk"
    warn(
        f"the master copy of {live.root.name}, {link.file}, {consequence}{cause}. "
        "Choose what to keep in the sidebar, under Hex Terrain > Master Copy"
    )


def rebase_links(blend_path: str) -> None:
    """Keep relative links on the same files when the .blend is saved to another folder."""
    blend = Path(blend_path).absolute() if blend_path else None
    for store in Store.all_local():
        if link := _stored_link(store):
            _files[link.id] = link.file
            store.index[LINK]["path"] = _spelled(link.file, blend, link.relative)


def forget_files() -> None:
    _own_writes.clear()
    _files.clear()
    _owners.clear()


def _read(file: Path) -> HexMap:
    with located(file):
        if (content := _content(file)) is None:
            raise HexTerrainError("there is no such file")
        return read_json(decode(content))


def _write(live: LiveMap, link: Link, in_place: bool = False) -> None:
    before = _digest(link.file) or ""
    with (
        replacing(link.file) as temporary,
        temporary.open("w", encoding="utf-8", newline="") as out,
    ):
        out.writelines(write_json(live.read()))
    after = _digest(link.file) or ""
    written = replace(link, digest=after, revision=live.revision)
    store = live.store if in_place else live.own_store()  # a handler may make no data-block
    store.index[LINK] = asdict(written)
    writes = _own_writes.get((store.id, link.file), [""])
    _own_writes[store.id, link.file] = [*(writes if writes[-1] == before else [before]), after]
    inform(f"Wrote {link.file.name}")


def _stored_link(store: Store) -> Link | None:
    stored = store.index.get(LINK) if store.is_known_format else None
    return None if stored is None else Link(**stored.to_dict())


def _store_link(live: LiveMap, link: Link) -> None:
    live.own_store().index[LINK] = asdict(link)


def _required_link(live: LiveMap) -> Link:
    if (link := link_of(live)) is None:
        raise HexTerrainError(f"{live.root.name} is not linked to a master copy")
    return link


def _open_blend() -> Path | None:
    return Path(bpy.data.filepath) if bpy.data.filepath else None


def _resolved(path: str, blend: Path | None) -> Path:
    file = blend.parent / path[2:] if blend and path.startswith("//") else Path(path).absolute()
    return Path(os.path.normpath(file))


def _spelled(file: Path, blend: Path | None, relative: bool) -> str:
    if not relative or blend is None or blend.anchor != file.anchor:
        return str(file)
    return "//" + Path(os.path.relpath(file, blend.parent)).as_posix()


def _content(file: Path) -> bytes | None:
    """None if there is no such file."""
    try:
        if not file.is_file():
            return None
        if file.stat().st_size > MAX_FILE_BYTES:
            raise OSError(0, f"it is larger than the limit of {MAX_FILE_BYTES:,} bytes")
        return file.read_bytes()
    except OSError as error:
        raise HexTerrainError(f"cannot read {file}: {error.strerror}") from None


def _digest(file: Path) -> str | None:
    """Line endings do not count, since git changes them."""
    content = _content(file)
    return None if content is None else hashlib.sha256(content.replace(b"\r\n", b"\n")).hexdigest()


def _digest_unless_touched(file: Path) -> str | None:
    try:
        status = file.stat()
        return _cached_digest(file, status.st_mtime_ns, status.st_size)
    except (OSError, HexTerrainError):
        return None


@functools.lru_cache(maxsize=64)
def _cached_digest(file: Path, _time: int, _size: int) -> str | None:
    return _digest(file)
