"""The drawing of each piece of a stepped chunk."""
