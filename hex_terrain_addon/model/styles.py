"""The built-in styles. A style is only a choice of settings."""

from typing import Any

from .errors import HexTerrainError
from .settings import Settings

# A style sets all of these, so that nothing of the style before it lingers.
STYLE_SETTINGS = (
    *("surface", "step", "solid", "terraces", "segments", "cliff_steps", "smooth", "gap", "bevel"),
    *("cliff_color", "cliff_tint", "skirt_color", "noise", "height_noise", "noise_scale"),
)

STYLES: dict[str, dict[str, Any]] = {
    "terraced": {},
    "rolling": {
        **{"solid": 0.64, "terraces": 0, "segments": 3, "smooth": True},
        **{"step": 0.32, "cliff_steps": 3, "noise": 0.14, "height_noise": 0.02},
    },
    "low_poly": {"solid": 0.7, "terraces": 0, "segments": 1, "noise": 0.18},
    "board_game": {
        **{"solid": 0.88, "segments": 1, "gap": 0.09, "noise": 0, "height_noise": 0},
        **{"step": 0.25, "skirt_color": "#b98f5e"},
    },
    "landscape": {
        "surface": "landscape",
        "step": 0.2,
        "cliff_steps": 2,
        "smooth": True,
        "cliff_color": "#8f8a83",
    },
}


def styled(settings: Settings, style: str) -> Settings:
    """``settings`` in one of ``STYLES``. The grid, the seed and the water's colours are kept."""
    if style not in STYLES:
        raise HexTerrainError(f"there is no style {style!r}; there are {', '.join(STYLES)}")
    defaults = {name: getattr(Settings(), name) for name in STYLE_SETTINGS}
    return settings.replace(**defaults | STYLES[style])
