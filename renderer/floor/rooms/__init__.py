"""Rooms as they are measured, and the regions in which tiles may lie."""
