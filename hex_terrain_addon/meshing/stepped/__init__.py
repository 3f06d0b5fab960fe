"""The mesher of the stepped styles: flat tops, joined by bridges and corners."""
