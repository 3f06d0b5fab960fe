"""How a map's cells are kept in a .blend, where Blender's own undo, save and append carry them.

    root object --> index (a Text) --> a Text for each page
                    header as JSON     its columns, packed in one integer array

The index outlives its root, so that a deleted map can be recovered. Indexes and pages may be
shared by duplicates or come from a library; a page is then copied before it is written.
"""

import json
import secrets
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

import bpy
import numpy as np

from ...formats.document.header import header_from_plain, header_to_plain
from ...formats.document.versions import NEWEST_VERSION, version_for
from ...model.cells.pages import PAGE_CELLS, Page, PageKey
from ...model.errors import HexTerrainError
from ...model.hexmap import HexMap
from ...model.notices import warn
from ...session import keep

INDEX = "hex_terrain_cells"  # the root's pointer to its index
LINK = "master_copy"  # on the index: the file that the map is linked to
_VERSION = "hex_terrain_version"
_LOST = "lost_cells"
_PAGE_IDS = "page_ids"  # on the index: the "id" of each page, by which a lost pointer is mended
_NOTE = "Hex Terrain keeps a map's cells in this data-block. Deleting it deletes them.\n"


@dataclass
class _Loaded:
    revision: str | None  # None: the pages must be compared one by one
    hex_map: HexMap
    page_revisions: dict[PageKey, str]


def _compare_pages_again() -> None:
    """Undo restores each data-block on its own, so the index's revision proves nothing."""
    for loaded in _loaded.values():
        loaded.revision = None


# All are by the index's session_uid.
_loaded: dict[int, _Loaded] = keep({}, recheck=_compare_pages_again)
_originals: dict[int, set[int]] = keep({})  # its roots that are no duplicates
_made_here: set[int] = keep(set())


class Store:
    """One map's stored form. Like any ``bpy`` reference, it must not be kept across an undo."""

    def __init__(self, index: Any) -> None:
        self.index = index

    @classmethod
    def new(cls, hex_map: HexMap) -> "Store":
        index = _new_text(".Hex Map")
        index["id"] = _new_stamp()
        index["pages"] = {}
        _made_here.add(index.session_uid)
        store = cls(index)
        store._write(hex_map, _Loaded(None, hex_map.blank_copy(), {}), with_header=True)
        return store

    @classmethod
    def of(cls, root: Any) -> "Store | None":
        """The store of a map's root, and None for any other object."""
        index = root.get(INDEX)
        return cls(index) if _is_index(index) else None

    @classmethod
    def all_local(cls) -> list["Store"]:
        texts: Any = bpy.data.texts  # one for each page too, so there may be thousands
        return [cls(text) for text in texts if _VERSION in text and not text.library]

    @property
    def id(self) -> str:
        """Tells this map from others, in any session."""
        return self.index.get("id", "")

    @property
    def revision(self) -> str:
        """Changes with every write, and is never used again."""
        return self.index.get("revision", "")

    @property
    def name(self) -> str:
        """What the root was last seen to be called."""
        return self.index.get("name", "Hex Map")

    @property
    def is_known_format(self) -> bool:
        return self.index[_VERSION] in range(1, NEWEST_VERSION + 1)

    @property
    def is_shared(self) -> bool:
        """Whether writing here could change more than one map."""
        return bool(self.index.library) or self.index.users - self.index.use_fake_user > 1

    @property
    def is_made_here(self) -> bool:
        """Whether it was made since the file was opened, and not read from any file."""
        return self.index.session_uid in _made_here

    @property
    def has_linked_cells(self) -> bool:
        """Whether some of its cells lie in another file that can be read, as after Make Local."""
        return bool(self.index.library or self._linked_pages())

    def roots(self) -> list[Any]:
        """The objects that point here, with the original before its duplicates."""
        roots = [root for root in bpy.data.objects if root.get(INDEX) == self.index]
        roots.sort(key=lambda root: (root.name != self.name, root.session_uid))
        if roots and self.index.session_uid not in _originals:
            self.adopt(roots[0])  # names can change from here on
        return sorted(roots, key=lambda root: not self.is_original(root))

    def is_original(self, root: Any) -> bool:
        """False for a duplicate that has yet to get its own store, even if its original is gone."""
        if self.index.session_uid not in _originals:
            self.roots()
        return root.session_uid in _originals.get(self.index.session_uid, ())

    def adopt(self, root: Any) -> None:
        """Count a root as the original."""
        _originals.setdefault(self.index.session_uid, set()).add(root.session_uid)

    @property
    def has_lost_cells(self) -> bool:
        """Whether a page was deleted by hand, now or before later edits, or its file is gone."""
        return _LOST in self.index or any(map(_is_lost, self.index["pages"].values()))

    def accept_lost_cells(self) -> None:
        """Take the map as it now reads for whole. An undo step must follow."""
        if self.has_lost_cells:
            texts = self.index["pages"]
            for name in [name for name, text in texts.items() if text and text.is_missing]:
                del texts[name]
            self.write(self.read())
            self.index.pop(_LOST, None)

    def read(self) -> HexMap:
        return self._current().hex_map.copy()

    def read_uncached(self) -> HexMap:
        """For a store outside the open file."""
        return self._load(None).hex_map

    def write(self, hex_map: HexMap) -> None:
        """Store the header and the pages that differ."""
        old = self._current()
        self._write(hex_map, old, with_header=not hex_map.same_header(old.hex_map))

    def remember(self, root: Any) -> None:
        """Note what recovery needs to bring the root back as it was."""
        self.index["name"] = root.name
        placement = root.matrix_world if root.parent else root.matrix_basis
        self.index["matrix"] = [value for row in placement for value in row]

    def mend_pointers(self) -> None:
        """Blender's undo can clear or misdirect a pointer from one Text to another.

        It confuses a freed address with the copy that it reads. The page itself is still there.
        """
        texts, ids = self.index.get("pages", {}), self.index.get(_PAGE_IDS, {})
        wrong = {
            ids[name]: name
            for name, text in texts.items()
            if name in ids and (text is None or text.get("id") != ids[name])
        }
        for text in bpy.data.texts if wrong else ():
            if name := wrong.pop(text.get("id"), None):
                texts[name] = text

    def renew_id(self) -> None:
        self.index["id"] = _new_stamp()

    def duplicate(self) -> "Store":
        """An independent store with the same cells. Local pages are shared until written."""
        index = self.index.copy()
        _made_here.add(index.session_uid)
        index.use_fake_user = True
        index["id"] = _new_stamp()
        _loaded[index.session_uid] = replace(self._current())
        twin = Store(index)
        twin.copy_linked_pages()
        return twin

    def copy_linked_pages(self) -> None:
        """Bring in the cells that lie in another file. An undo step must follow."""
        ids = self.index.get(_PAGE_IDS, {})
        changed_in = set()
        for name, linked in self._linked_pages().items():
            if name in ids and ids[name] != linked.get("id"):
                changed_in.add(linked.library.filepath)
            page = self.index["pages"][name] = linked.copy()
            page.use_fake_user = False
            if name in ids:
                page["id"] = ids[name] = f"{_new_stamp()} {name}"
        for file in changed_in:
            warn(
                f"some cells of {self.name} were still read from {file}, and have changed there "
                "since this file was saved. They are now its own"
            )

    def _linked_pages(self) -> dict[str, Any]:
        pages = self.index.get("pages", {}).items()
        return {name: text for name, text in pages if not _is_lost(text) and text.library}

    def remove(self) -> None:
        """Delete the cells for good."""
        pages = [text for text in self.index.get("pages", {}).values() if _is_exclusive(text)]
        _loaded.pop(self.index.session_uid, None)
        bpy.data.batch_remove([self.index, *pages])

    def _current(self) -> _Loaded:
        loaded = _loaded.get(self.index.session_uid)
        if loaded is None or loaded.revision != self.revision or not self.is_known_format:
            loaded = _loaded[self.index.session_uid] = self._load(loaded)
        return loaded

    def _load(self, earlier: _Loaded | None) -> _Loaded:
        if not self.is_known_format:
            raise HexTerrainError(
                f"{self.name} was saved by a newer Hex Terrain (format {self.index[_VERSION]}; "
                f"this one reads {NEWEST_VERSION}). Update the add-on to use it"
            )
        pages: dict[PageKey, Page] = {}
        revisions: dict[PageKey, str] = {}
        try:
            blank = _parsed_header(self.index["header"])
            for name, text in self.index["pages"].items():
                q, r = map(int, name.split(","))
                if text is None:
                    warn(f"{self.name} lacks some cells: a data-block that held them was deleted")
                    continue
                if text.is_missing:
                    file = text.library.filepath
                    warn(f"{self.name} lacks some cells: put {file} back, and open this file again")
                    continue
                revisions[q, r] = text["revision"]
                if earlier and earlier.page_revisions.get((q, r)) == revisions[q, r]:
                    pages[q, r] = earlier.hex_map.pages[q, r]
                else:
                    pages[q, r] = _unpacked(text)
        except (KeyError, TypeError, ValueError) as error:
            raise HexTerrainError(f"the stored cells of {self.name} are damaged: {error}") from None
        return _Loaded(self.revision, blank.with_pages(pages), revisions)

    def _write(self, hex_map: HexMap, old: _Loaded, with_header: bool) -> None:
        if with_header or hex_map.layers.keys() != old.hex_map.layers.keys():
            self.index[_VERSION] = version_for(hex_map)
        if with_header:
            self.index["header"] = json.dumps(header_to_plain(hex_map))
        stamp = _new_stamp()
        if _PAGE_IDS not in self.index:
            self.index[_PAGE_IDS] = {}
        texts, old_pages = self.index["pages"], old.hex_map.pages
        revisions = dict(old.page_revisions)
        deleted = {name for name, text in texts.items() if text is None}
        for name in deleted and deleted - set(map(_page_name, old_pages)):  # no longer cached
            self.index[_LOST] = True
            del texts[name]
        for key, page in hex_map.pages.items():
            if page is old_pages.get(key) and not (deleted and _page_name(key) in deleted):
                continue
            name = _page_name(key)
            if not _is_exclusive(texts.get(name)):
                texts[name] = _new_text(f".Hex Cells {name}")
            _pack(page, texts[name])
            texts[name]["revision"] = revisions[key] = stamp
            texts[name]["id"] = self.index[_PAGE_IDS][name] = f"{stamp} {name}"
        unused = []
        for key in old_pages.keys() - hex_map.pages.keys():
            if _is_exclusive(text := texts[_page_name(key)]):
                unused.append(text)
            del texts[_page_name(key)], revisions[key]
            self.index[_PAGE_IDS].pop(_page_name(key), None)
        if unused:
            bpy.data.batch_remove(unused)
        self.index["revision"] = stamp
        self.index.use_fake_user = True  # appending clears it
        _loaded[self.index.session_uid] = _Loaded(stamp, hex_map.copy(), revisions)


def mend_all_pointers() -> None:
    """Call it after an undo."""
    for store in Store.all_local():
        if store.is_known_format:
            store.mend_pointers()
    for root in [root for root in bpy.data.objects if root.get(INDEX, "") is None]:
        for store in Store.all_local():  # the root's own pointer can be cleared in the same way
            if store.name == root.name and not store.roots():
                root[INDEX] = store.index


@lru_cache(maxsize=32)  # every undo reads each map's header again
def _parsed_header(text: str) -> HexMap:
    return header_from_plain(json.loads(text))


def _is_index(block: Any) -> bool:
    return isinstance(block, bpy.types.Text) and block.get(_VERSION) is not None


def _new_stamp() -> str:
    return secrets.token_hex(8)


def _new_text(name: str) -> Any:
    text = bpy.data.texts.new(name)  # a leading dot hides it from Blender's menus
    text.use_fake_user = False
    text.from_string(_NOTE)
    return text


def _page_name(key: PageKey) -> str:
    return f"{key[0]},{key[1]}"


def _is_lost(text: Any) -> bool:
    return text is None or text.is_missing


def _is_exclusive(text: Any) -> bool:
    return text is not None and not text.library and text.users - text.use_fake_user <= 1


def _pack(page: Mapping[str, Any], text: Any) -> None:
    # Layer names are values, since keys stop at 63 bytes; and Blender cuts bytes at a NUL.
    text["columns"] = json.dumps([[name, _name_of(column.dtype)] for name, column in page.items()])
    if "values" in text:
        del text["values"]  # Blender 4.5 would copy a longer array past the end of the old one
    text["values"] = np.concatenate([column.view(np.int32) for column in page.values()])


@lru_cache(maxsize=16)
def _name_of(dtype: np.dtype) -> str:
    """numpy works it out anew each time, in Python."""
    return dtype.name


def _unpacked(text: Any) -> Page:
    packed = np.asarray(text["values"], np.int32).tobytes()  # a copy that outlives the data-block
    page, offset = {}, 0
    for name, dtype in json.loads(text["columns"]):
        page[name] = np.frombuffer(packed, dtype, PAGE_CELLS, offset)
        offset += page[name].nbytes
    return page
