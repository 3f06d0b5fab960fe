"""Random entities."""

from hypothesis import strategies as st

from hex_terrain_addon.model.entities.entity import Entity

_lengths = st.floats(-50, 50) | st.floats(-2e6, 2e6)
_names = st.text(st.characters(exclude_categories=["Cc", "Cs"]), max_size=90)
_fields = {"door": st.fixed_dictionaries({"locked": st.booleans(), "key": _names})}

entities = st.builds(
    Entity,
    type=st.sampled_from(["spawn", "door", "Monster", "宝箱"]),
    name=_names | st.just("城門" * 40) | st.just("gate.001"),
    table_id=st.integers(-(2**31) + 1, 2**31 - 1),
    position=st.tuples(_lengths, _lengths, _lengths),
    rotation=st.tuples(*[st.floats(-10_000, 10_000)] * 3),
    scale=st.tuples(*[st.floats(-100, 100)] * 3),
    size=st.tuples(*[st.floats(0, 100)] * 3),
    function_name=_names,
    components=st.fixed_dictionaries({}, optional=_fields),
    polygon=st.just(()) | st.lists(st.tuples(_lengths, _lengths), min_size=3, max_size=6),
)
