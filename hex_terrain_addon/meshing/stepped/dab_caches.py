"""Caches that make the next dab quicker. They can be cleared without loading a mesher."""

from ...session import keep

_caches: list[dict] = []


def dab_cache() -> dict:
    """A new cache. Key it by all that its values depend on, as no edit clears it."""
    _caches.append(keep({}))
    return _caches[-1]


def forget_last_dabs() -> None:
    """Clear the caches, to measure or test a first dab. The session clears them with the file."""
    for cache in _caches:
        cache.clear()
