"""What stands on the cells of each density layer."""

from dataclasses import dataclass, field

from ..cells.palette import MAX_TERRAIN_ID
from ..errors import HexTerrainError
from ..fields import Checked, Spec, setting

MAX_PROPS_IN_CELL = 61
_SCALES, _USUAL_SCALES = (0.0001, 10_000), (0.1, 3)
ALL_TERRAINS = -1
SCATTER, LANDMARKS = "scatter", "landmarks"  # these have rules too, but no density is painted
_TERRAIN = Spec(
    ALL_TERRAINS,
    "The id of the one terrain on which it takes the place of the layer's rule. -1 for all",
    (ALL_TERRAINS, MAX_TERRAIN_ID),
    since=2,
)


@dataclass(frozen=True)
class PropModel(Checked):
    """How often one model of a layer appears."""

    name: str = setting("", "An object or a child collection, or one of the built-in models")
    weight: float = setting(
        1.0, "How often it appears beside the others. 0 leaves it out", (0, 1000), (0, 10)
    )


@dataclass(frozen=True)
class PropRule(Checked):
    """How one layer's density turns into props."""

    layer: str
    collection: str = setting(
        "", "Your own models: each object or child collection is one. Empty for the built-in ones"
    )
    count: int = setting(
        5, "How many a cell holds at full density", (1, MAX_PROPS_IN_CELL), label="Per Cell"
    )
    footprint: float = setting(
        0.16,
        "Radius of the ground that each keeps to itself, as a share of the radius of a cell's top",
        (0.01, 0.8),
        subtype="factor",
    )
    scatter: float = setting(
        1.0, "How far they stray from a regular pattern", (0, 1), subtype="factor"
    )
    min_scale: float = setting(0.7, "Scale of the smallest", _SCALES, _USUAL_SCALES)
    max_scale: float = setting(1.3, "Scale of the largest", _SCALES, _USUAL_SCALES)
    facing: str = setting(
        "fixed",
        "Before its turn, each stands as modelled, faces its cell's centre, or lines up in rows",
        choices=("fixed", "inward", "rows"),
    )
    min_turn: float = setting(-180.0, "Least turn, in degrees counter-clockwise", (-360, 360))
    max_turn: float = setting(180.0, "Greatest turn, in degrees counter-clockwise", (-360, 360))
    pattern: str = ""  # a renamed layer's first name, which its random choices still follow
    models: tuple[PropModel, ...] = ()  # those that are not listed keep their usual weight
    # Not in the repr, which the chunks of saved files were stamped with.
    terrain: int = field(default=ALL_TERRAINS, repr=False, metadata={"spec": _TERRAIN})

    def __post_init__(self) -> None:
        super().__post_init__()
        object.__setattr__(self, "models", tuple(self.models))
        if len({model.name for model in self.models}) < len(self.models):
            raise HexTerrainError(f"the props of {self.layer!r} list a model twice")

    @property
    def subject(self) -> tuple[str, int]:
        """A map has at most one rule for each."""
        return self.layer, self.terrain

    def scaled(self, factor: float) -> "PropRule":
        """This rule with larger or smaller props."""
        low, high = (
            min(max(scale * factor, _SCALES[0]), _SCALES[1])
            for scale in (self.min_scale, self.max_scale)
        )
        return self.replace(min_scale=low, max_scale=high)

    def purpose(self, choice: str) -> str:
        """What to hash for one of this layer's random choices."""
        return f"{self.pattern or self.layer} {choice}"

    def weighted(self, model: str, weight: float) -> "PropRule":
        """This rule with one model's weight set."""
        others = [other for other in self.models if other.name != model]
        return self.replace(models=(*others, PropModel(model, weight)))


_USUAL_RULES = {
    "plants": PropRule("plants", count=13, footprint=0.13, min_scale=0.95, max_scale=1.55),
    "farms": PropRule("farms", "", 7, 0.33, 0, 1.05, 1.05, "rows", 0, 0),
    "buildings": PropRule("buildings", "", 11, 0.21, 0, 1.02, 1.2, "inward", -6, 6),
}
_UNPAINTED_RULES = {
    SCATTER: PropRule(SCATTER, count=3, footprint=0.07, min_scale=0.85, max_scale=1.45),
    LANDMARKS: PropRule(LANDMARKS, min_scale=1.0, max_scale=1.0),
}


def rule_for(
    rules: tuple[PropRule, ...], layer: str, terrain: int = ALL_TERRAINS, is_painted: bool = True
) -> PropRule:
    """Among a map's ``props``, the terrain's rule, else the layer's, else the usual one."""
    for subject in (layer, terrain), (layer, ALL_TERRAINS):
        if stored := next((rule for rule in rules if rule.subject == subject), None):
            return stored
    if is_painted:
        return _USUAL_RULES.get(layer) or PropRule(layer)
    usual = _UNPAINTED_RULES.get(layer.rstrip("'")) or PropRule(layer)
    return usual if usual.layer == layer else usual.replace(layer=layer)


def with_rule(rules: tuple[PropRule, ...], rule: PropRule) -> tuple[PropRule, ...]:
    """A map's ``props`` with one rule set."""
    others = [other for other in rules if other.subject != rule.subject]
    return tuple(sorted([*others, rule], key=lambda each: each.subject))
