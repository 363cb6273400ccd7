"""Reading a picture back from its pixels, and holding it against the text."""
