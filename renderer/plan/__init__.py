"""Colours, lengths, geometry and estimates: arithmetic, with no drawing."""
