"""A design: its recipe, its options, and the files that it is read from and saved as."""
