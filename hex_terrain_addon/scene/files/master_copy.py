"""Links a map to a JSON file that a team keeps in version control.

The link records the file's digest and the map's revision from when the two last agreed. Each side
is changed if it no longer matches, and neither is replaced unasked while it is changed.
"""

import enum
import secrets
from collections.abc import Iterable
from dataclasses import asdict, dataclass, replace
from pathlib import Path

import bpy

from ...formats.messages import counted
from ...formats.writing.atomic import replacing
from ...merging.three_way import merge_maps
from ...model.errors import HexTerrainError
from ...model.notices import inform, warn
from ...session import Slot, keep
from ..alerts import alerting
from ..live import LiveMap
from ..storage.stored_map import LINK, Store
from .master_files import (
    digest_of,
    digest_on_disk,
    digest_unless_touched,
    master_text,
    packed,
    read_master,
    resolved,
    spelled,
    unpacked,
)

LINK_BASE = "master_base"  # on the index: the map as it was when the two last agreed


class State(enum.Enum):
    SAME = "Up to date"
    EDITED = "Saving will write the edits"
    FILE_CHANGED = "The file has changed on disk"
    BOTH_CHANGED = "Both map and file have changed"
    MISSING = "The file is missing"
    CELLS_LOST = "The map has lost cells that the file holds"

    @property
    def endangers_file(self) -> bool:
        """Whether writing the map would lose something that only the file has."""
        return self in (State.FILE_CHANGED, State.BOTH_CHANGED, State.CELLS_LOST)


_CAUSES = {
    State.FILE_CHANGED: "has changed on disk",
    State.BOTH_CHANGED: "has changed on disk",
    State.MISSING: "is missing",
    State.CELLS_LOST: "holds cells that the map has lost",
}


@dataclass(frozen=True)
class Link:
    id: str
    path: str  # absolute, or from the .blend's folder if it starts with //
    relative: bool  # whether it should be, once the .blend has a folder
    digest: str = ""
    revision: str = ""
    replaced: str = ""  # the digest before a write that was to follow the saving of the .blend

    @property
    def file(self) -> Path:
        return _files.get(self.id) or resolved(self.path, _open_blend())


# Undo takes a link's digest back, but not the file. These are the digests that each map's file
# has had, in an unbroken run of our own writes, so that undo is not taken for another's change.
_own_writes: dict[tuple[str, Path], list[str]] = keep({})
# Likewise, undo can bring back a relative path from before the .blend moved to another folder.
_files: dict[str, Path] = keep({})  # by the link's id
# The indexes that the file had when first seen, or that were linked since. Others were appended.
_linked_here: Slot[set[int] | None] = keep(Slot(None))
_staged: list[tuple[LiveMap, Link, str, str | None]] = keep([])  # written after the .blend


def link_of(live: LiveMap) -> Link | None:
    """The link of a map. One that was duplicated or appended has none, whatever its store says."""
    store = live.store
    link = _stored_link(store)
    if link is None or store.index.session_uid not in _stores_linked_here():
        return None
    return link if store.is_original(live.root) else None


def drop_appended_links() -> None:
    """The first call in a file only notes the links that are its own."""
    own = _stores_linked_here()
    for store in Store.all_local():
        if store.index.session_uid not in own and _stored_link(store):
            _forget_link(store)


def state_of(live: LiveMap, quickly: bool = False) -> State:
    """``quickly`` trusts the file's size and time, which is good enough for a panel."""
    link = _required_link(live)
    digest = digest_unless_touched(link.file) if quickly else digest_on_disk(link.file)
    if digest is None:
        return State.MISSING
    if live.store.has_lost_cells:
        return State.CELLS_LOST
    edited = link.revision != live.revision
    if digest == link.digest:
        return State.EDITED if edited else State.SAME
    writes = _own_writes.get((live.store.id, link.file), [""])
    if digest == writes[-1] and link.digest in writes:
        return State.EDITED
    return State.BOTH_CHANGED if edited or digest == link.replaced else State.FILE_CHANGED


def link(live: LiveMap, path: str, relative: bool = True) -> None:
    """Link a map to a file. A new file is written; one that differs is left for a choice."""
    if path.startswith("//") and not _open_blend():
        raise HexTerrainError(f"save the .blend first, so that {path} has a folder to start from")
    file = resolved(path, _open_blend())
    if file.suffix.lower() != ".json":
        raise HexTerrainError(f"a master copy must be a .json file, not {file.name!r}")
    relative = relative or path.startswith("//")
    new = Link(secrets.token_hex(8), spelled(file, _open_blend(), relative), relative)
    live.check_editable()
    if (digest := digest_on_disk(file)) is None:
        _write(live, new)
    elif read_master(file) == live.read():
        _agree(live, new, digest)
    else:
        _store_link(live, new)
        live.store.index.pop(LINK_BASE, None)
        warn(f"{file.name} differs from the map: choose Reload or Overwrite")


def unlink(live: LiveMap) -> None:
    _required_link(live)
    _forget_link(live.own_store())


def reload(live: LiveMap, discard_edits: bool = False) -> None:
    """Update a map in place from its file."""
    link = _required_link(live)
    digest = digest_on_disk(link.file)  # first, so that a change during the read is noticed later
    hex_map = read_master(link.file)
    if has_unwritten_edits(live) and not discard_edits and hex_map != live.read():
        raise HexTerrainError(
            f"{live.root.name} has edits that are not in {link.file.name}; "
            "reload with discard_edits=True to lose them"
        )
    change = live.write(hex_map, ride=False)
    _agree(live, link, digest or "")
    inform(f"Reloaded {link.file.name}: {counted(len(change.cells), 'cell')} changed")


def merge(live: LiveMap) -> None:
    """Bring the file's changes into the map, and keep the map's own. The file is not written."""
    link = _required_link(live)
    digest = digest_on_disk(link.file)
    theirs = read_master(link.file)
    if not can_merge(live):
        raise HexTerrainError(
            f"it is not known what {live.root.name} and {link.file.name} last had in common, "
            "so they cannot be merged; reload or overwrite once"
        )
    merged = merge_maps(unpacked(live.store.index[LINK_BASE]), live.read(), theirs)
    change = live.write(merged.hex_map, ride=False)
    revision = live.revision if merged.hex_map == theirs else ""
    _store_link(live, replace(link, digest=digest or "", revision=revision, replaced=""))
    live.store.index[LINK_BASE] = packed(theirs)
    for conflict in merged.conflicts:
        warn(f"Conflict, where the map's own was kept: {conflict}")
    inform(f"Merged {link.file.name}: {counted(len(change.cells), 'cell')} changed")


def can_merge(live: LiveMap) -> bool:
    """Not if the last write never reached the file, whose old state would pass for an edit."""
    link = _required_link(live)
    has_base = LINK_BASE in live.store.index and not live.store.has_lost_cells
    return has_base and digest_unless_touched(link.file) != link.replaced


def has_unwritten_edits(live: LiveMap) -> bool:
    if (state := state_of(live)) is State.CELLS_LOST:
        return _required_link(live).revision != live.revision
    return state in (State.EDITED, State.BOTH_CHANGED)


def write(live: LiveMap, overwrite: bool = False) -> None:
    """Write a map to its file now."""
    link = _required_link(live)
    if not overwrite and (state := state_of(live)).endangers_file:
        raise HexTerrainError(
            f"{link.file} {_CAUSES[state]}; write with overwrite=True to replace it"
        )
    _write(live, link)


def before_save(live: LiveMap) -> None:
    """Have the .blend record the write that ``after_save`` will make, if one is due and safe."""
    store = live.store
    if (link := link_of(live)) is None:
        if _stored_link(store) and not any(map(store.is_original, store.roots())):
            _forget_link(store)  # or a duplicate would pass for the original once reopened
    elif state_of(live) is State.EDITED:
        text, replaced = "".join(master_text(live.read())), digest_on_disk(link.file) or ""
        written = replace(
            link, digest=digest_of(text.encode()), revision=live.revision, replaced=replaced
        )
        store.index[LINK] = asdict(written)
        _staged.append((live, link, text, store.index.get(LINK_BASE)))
        store.index[LINK_BASE] = packed(live.read())
    else:
        warn_if_changed(live, "was not written: it ")


def after_save(is_saved: bool) -> None:
    """Write what is due. A failed save, or that of a copy, leaves files and links as they were."""
    while _staged:
        live, link, text, old_base = _staged.pop()
        new_base = live.store.index.pop(LINK_BASE)
        if old_base:
            live.store.index[LINK_BASE] = old_base
        live.store.index[LINK] = asdict(link)
        with alerting():
            if is_saved and state_of(live) is State.EDITED:
                digest = _replace_file(live.store, link.file, [text])
                written = replace(link, digest=digest, revision=live.revision, replaced="")
                live.store.index[LINK] = asdict(written)  # in place: a handler makes no data-block
                live.store.index[LINK_BASE] = new_base


def warn_if_changed(live: LiveMap, consequence: str = "") -> None:
    link = link_of(live)
    if link is None or (state := state_of(live)) in (State.SAME, State.EDITED):
        return
    warn(
        f"the master copy of {live.root.name}, {link.file}, {consequence}{_CAUSES[state]}. "
        "Choose what to keep in the sidebar, under Hex Terrain > Master Copy"
    )


def rebase_links(blend_path: str) -> None:
    """Keep relative links on the same files when the .blend is saved to another folder."""
    blend = Path(blend_path).absolute() if blend_path else None
    for store in Store.all_local():
        if link := _stored_link(store):
            _files[link.id] = link.file
            store.index[LINK]["path"] = spelled(link.file, blend, link.relative)


def _write(live: LiveMap, link: Link) -> None:
    live.check_editable()
    _agree(live, link, _replace_file(live.store, link.file, master_text(live.read())))


def _replace_file(store: Store, file: Path, text: Iterable[str]) -> str:
    """Returns the new digest."""
    before = digest_on_disk(file) or ""
    with replacing(file) as temporary, temporary.open("w", encoding="utf-8", newline="") as out:
        out.writelines(text)
    after = digest_on_disk(file) or ""
    writes = _own_writes.get((store.id, file), [""])
    _own_writes[store.id, file] = [*(writes if writes[-1] == before else [before]), after]
    inform(f"Wrote {file.name}")
    return after


def _stored_link(store: Store) -> Link | None:
    stored = store.index.get(LINK) if store.is_known_format else None
    return None if stored is None else Link(**stored.to_dict())


def _store_link(live: LiveMap, link: Link) -> None:
    store = live.own_store()
    store.index[LINK] = asdict(link)
    store.adopt(live.root)
    _stores_linked_here().add(store.index.session_uid)


def _agree(live: LiveMap, link: Link, digest: str) -> None:
    """Record that the map is now what the file with this digest holds."""
    live.own_store().accept_lost_cells()
    _store_link(live, replace(link, digest=digest, revision=live.revision, replaced=""))
    live.store.index[LINK_BASE] = packed(live.read())


def _forget_link(store: Store) -> None:
    del store.index[LINK]
    store.index.pop(LINK_BASE, None)


def _stores_linked_here() -> set[int]:
    if _linked_here.value is None:
        _linked_here.value = {store.index.session_uid for store in Store.all_local()}
    return _linked_here.value


def _required_link(live: LiveMap) -> Link:
    if (link := link_of(live)) is None:
        raise HexTerrainError(f"{live.root.name} is not linked to a master copy")
    return link


def _open_blend() -> Path | None:
    return Path(bpy.data.filepath) if bpy.data.filepath else None
