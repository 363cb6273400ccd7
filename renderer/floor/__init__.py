"""Laying tiles: rooms, lays, borders, the plan of pieces, and what to buy."""
