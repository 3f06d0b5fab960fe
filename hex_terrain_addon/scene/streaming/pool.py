"""A fixed set of objects that are reused for chunks or patches, since a timer may make none."""

from typing import Any

from ..chunk_filling import empty_chunk
from ..chunks.objects import ChunkObjects, Journal, Kind, give_own_mesh, has_shared_mesh

Key = tuple[int, ...]  # of what is shown


class Pool:
    """Each object stores the key of what it shows. The pool holds no data-block."""

    def __init__(self, kind: Kind, shows: str) -> None:
        self._kind, self._shows = kind, shows
        self._objects = ChunkObjects(kind)
        self.held: dict[Any, tuple[int, int]] = {}  # the object that holds each key
        self._free: list[tuple[int, int]] = []
        self._is_known = False

    def __len__(self) -> int:
        """How many objects can be used."""
        return len(self.held) + len(self._free)

    @property
    def has_room(self) -> bool:
        return bool(self._free)

    def distrust(self) -> None:
        self._objects, self._is_known = ChunkObjects(self._kind), False

    def is_in_doubt(self, root: Any) -> bool:
        if self._objects.changed_by_hand(root):
            self._is_known = False
        return not self._is_known

    def survey(self, root: Any, journal: Journal | None) -> None:
        """Read what each object shows, since undo restores objects and meshes one by one."""
        self._objects.changed_by_hand(root)
        self._objects.disown_copies()
        self.held, self._free, self._is_known = {}, [], True
        for slot in sorted(self._objects.keys(), reverse=True):
            item = self._objects.find(root, slot)
            if journal and has_shared_mesh(item):
                give_own_mesh(item, journal)
            key = tuple(item.get(self._shows, ()))
            if key and key not in self.held:
                self.held[key] = slot
            elif self._empty(item):
                self._free.append(slot)

    def grow(self, root: Any, map_id: str, size: int, journal: Journal) -> None:
        if len(self) < size:
            for slot in sorted({(0, number) for number in range(size)} - self._objects.keys()):
                self._objects.create(root, map_id, slot, journal)
                self._free.append(slot)

    def shrink(self, root: Any, size: int) -> None:
        """An undo step must follow."""
        self._objects.changed_by_hand(root)
        if going := [slot for slot in self._objects.keys() if slot[1] >= size]:  # noqa: SIM118
            self._objects.remove(root, going)
            self._is_known = False

    def objects(self, root: Any) -> list[Any]:
        return [item for slot in self._objects.keys() if (item := self._objects.find(root, slot))]  # noqa: SIM118

    def find(self, root: Any, key: Key) -> Any:
        item = self._objects.find(root, self.held[key])
        if item is None:
            del self.held[key]
        return item

    def take(self, root: Any, key: Key) -> Any:
        """An empty object, or None if there is none."""
        while self._free:
            slot = self._free.pop()
            if (item := self._objects.find(root, slot)) and self._empty(item):
                self.held[key], item[self._shows] = slot, key
                return item
        return None

    def give_up(self, root: Any, key: Key) -> None:
        """An object that may not be touched, as in Edit Mode, goes on holding its key."""
        if (item := self.find(root, key)) and self._empty(item):
            self._free.append(self.held.pop(key))

    def _empty(self, item: Any) -> bool:
        if not empty_chunk(item):
            return False
        item.pop(self._shows, None)
        return True
