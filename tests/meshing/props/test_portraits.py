import numpy as np

from hex_terrain_addon.meshing.props.portraits import PIXELS, portrait, terrain_sample


def test_a_portrait_fills_its_square_and_shows_what_is_nearest():
    red, blue = terrain_sample("#ff0000", ""), terrain_sample("#0000ff", "")
    on_top = blue.scaled(0.5).moved(z=0.1)
    for shape in red + on_top, on_top + red:
        picture = portrait(shape)
        assert (picture[PIXELS // 2 + 8, PIXELS // 2] > 0.8).tolist() == [False, False, True, True]
        assert picture[0, 0, 3] == 0 and picture[..., 3].any(axis=0).mean() > 0.9
        assert np.all(picture[..., :3] <= picture[..., 3:])
