"""The text core: mirrors, tiles, floors and layouts. Standard library only, and no units."""
