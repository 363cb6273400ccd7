"""From a photograph of a tile to its design."""
