"""The floor in perspective: in a cutaway of its room, or in a photograph."""
