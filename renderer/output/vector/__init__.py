"""Floors as curves: what SVG and PDF share, and SVG itself."""
