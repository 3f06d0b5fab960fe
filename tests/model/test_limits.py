import re
from pathlib import Path

from hex_terrain_addon.model import limits

PAGE = Path(__file__).parents[2] / "docs/limits.md"


def test_the_docs_list_every_limit_with_its_value():
    rows = re.findall(r"\| ([\d,]+) \| `(\w+)` \|$", PAGE.read_text(encoding="utf-8"), re.MULTILINE)
    listed = {name: int(value.replace(",", "")) for value, name in rows}
    assert listed == {name: v for name, v in vars(limits).items() if name.startswith("MAX_")}
