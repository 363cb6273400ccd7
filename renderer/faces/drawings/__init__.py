"""Reading an SVG drawing as inks and paths."""
