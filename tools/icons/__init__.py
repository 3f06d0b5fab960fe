"""Makes ``hex_terrain_addon/icons``: run ``python -m tools.icons`` after changing a drawing.

With ``--renders`` it also renders the thumbnails of the styles and the landforms again.
"""
