"""A tile as coats of colour: its style, its font and its outlines, at no resolution."""
