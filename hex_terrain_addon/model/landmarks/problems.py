"""What an artist should be told of a map's landmarks."""

from collections.abc import Iterator

import numpy as np

from ..cells.landmarks import LANDMARK_NAMES, OWN_LANDMARKS, landmarks_among
from ..cells.pages import cells_of_page
from ..grid.hexes import Cells
from ..paged_cells import PagedCells
from ..props.sets import prop_sets
from .siting import unbuilt_landmarks

_MOST_LISTED = 5


def landmark_cells(hex_map: PagedCells) -> Cells:
    """(N, 2): all the cells that store one."""
    pages = hex_map.pages.items() if hex_map.uses("landmark") else ()
    found = [cells_of_page(key, page["landmark"] != 0) for key, page in pages if "landmark" in page]
    return np.concatenate([np.zeros((0, 2), np.int64), *found])


def landmark_problems(hex_map: PagedCells) -> Iterator[str]:
    """The map's rule for landmarks must list the models of its collection."""
    if not len(cells := landmark_cells(hex_map)):
        return
    unbuilt = [message for _, message in unbuilt_landmarks(hex_map, cells)]
    yield from unbuilt[:_MOST_LISTED]
    if len(unbuilt) > _MOST_LISTED:
        yield f"{len(unbuilt) - _MOST_LISTED:,} more landmarks are not built"

    sets = prop_sets(hex_map)
    rule = sets.rule(sets.landmark_layer)
    names = [model.name for model in rule.models if model.weight and rule.collection]
    supplied = landmarks_among(names)
    for kind in np.unique(hex_map.get(cells, "landmark")).tolist():
        if LANDMARK_NAMES[kind] in OWN_LANDMARKS and kind not in supplied:
            yield f"no model is named {LANDMARK_NAMES[kind]!r}, so a standing stone takes its place"
    if strays := [name for name in names if not landmarks_among([name])]:
        listed = ", ".join(map(repr, strays[:_MOST_LISTED]))
        yield f"the collection {rule.collection!r} has models that name no landmark: {listed}"
