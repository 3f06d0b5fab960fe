import json

import numpy as np
import pytest

from hex_terrain_addon.export.contents.json_rows import Rows, rows_of, text_of


def test_rows_are_the_text_that_json_would_write():
    names = ['100% "oak" %s', "épicéa\n"]
    places = [[1e-06, 2.5, 2.5], [-3.0, 1e17, 1e17]]
    shared = {"50%": ["%d", None, True]}
    rows = rows_of(
        {
            "name": np.array(names, object),
            "place": np.array(places),
            "extras": {"q": np.array([-1, 7]), **shared},
        }
    )
    plain = [
        {"name": name, "place": place, "extras": {"q": q, **shared}}
        for name, place, q in zip(names, places, (-1, 7), strict=True)
    ]
    expected = json.dumps({"version": 1, "rows": plain, "none": []}, separators=(",", ":"))
    assert text_of({"version": 1, "rows": Rows(rows), "none": Rows()}) == expected


@pytest.mark.parametrize("number", [np.nan, np.inf])
def test_a_number_that_json_cannot_hold_is_refused(number):
    with pytest.raises(ValueError, match="finite"):
        rows_of({"position": np.array([[0.0, number]])})
