"""Stencils: a sheet for each ink of a tile, bridged so that it holds together."""
