"""Holding a picture or a text floor against a design."""
