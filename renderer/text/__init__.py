"""Rules, layers, tiles, the floor as text, and canvas commands, on the standard library."""
