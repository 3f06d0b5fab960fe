"""Compares the import with a picture of the map that is drawn by Tiled's rules."""

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from .maps import csv, tmx


@given(
    axis=st.sampled_from("xy"),
    index=st.sampled_from(["odd", "even"]),
    corner=st.tuples(*[st.integers(-17, 3)] * 2),
    size=st.tuples(*[st.integers(1, 4)] * 2),
    shape=st.tuples(st.integers(4, 40), st.integers(0, 30), st.integers(1, 30)),
)
def test_tiles_and_points_in_them_lie_as_tiled_draws_them(read, axis, index, corner, size, shape):
    half_width, side, slant = shape
    order = slice(None, None, 1 if axis == "y" else -1)
    ids = np.arange(size[0] * size[1]).reshape(size[::-1]) + 1
    places = np.argwhere(ids)[:, ::-1] + corner
    along, across = places[:, order].T
    shifted = across % 2 == (index == "odd")
    middles = np.stack([(2 * along + 1 + shifted) * half_width, across * (side + slant)], axis=-1)
    middles = middles + np.array([0, slant + side / 2])
    tips = np.array([(0, side / 2 + slant), (half_width, side / 2), (half_width, -side / 2)])
    points = (middles[:, None] + 0.95 * np.vstack([tips, -tips]))[..., order].reshape(-1, 2)

    chunk = f'<chunk x="{corner[0]}" y="{corner[1]}" width="{size[0]}" height="{size[1]}">'
    objects = "".join(f'<object x="{x}" y="{y}"/>' for x, y in points)
    width, height = (2 * half_width, side + 2 * slant)[order]
    text = tmx(
        f'<layer><data encoding="csv">{chunk}{csv(ids)}</chunk></data></layer>'
        f"<objectgroup>{objects}</objectgroup>",
        staggeraxis=axis,
        staggerindex=index,
        tilewidth=width,
        tileheight=height,
        hexsidelength=side,
    )
    hex_map = read("a.tmx", text)

    cells = np.concatenate([hex_map.cells_with(f"land {n}") for n in range(ids.size)])
    seen = hex_map.layout.to_world(cells) * (1, -1)
    drawn = (middles / (half_width / 3**0.5 * 2, (side + slant) / 1.5))[:, order]
    assert np.allclose(seen - seen[0], drawn - drawn[0])
    under = hex_map.layout.to_cell([entity.position[:2] for entity in hex_map.entities])
    assert (under == cells.repeat(6, axis=0)).all()
