"""Maps as JSON."""
