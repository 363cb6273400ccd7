"""Floors as pixels, with Pillow."""
