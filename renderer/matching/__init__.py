"""Laying square pieces so that touching edges agree."""
