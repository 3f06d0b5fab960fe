"""The toolbar tools: their keys, their settings in the header, and their menus."""
