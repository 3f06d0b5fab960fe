"""Which brush is in hand, and what there is to choose for it."""
