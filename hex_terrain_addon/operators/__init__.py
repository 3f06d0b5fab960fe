"""Operators read the event or their properties, make one call, and report."""
