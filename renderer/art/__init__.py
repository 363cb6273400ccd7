"""What tiles are made of: characters, shapes and colours. Nothing here knows of a tile."""
