"""A Design, and reading one from a pattern or design file."""
