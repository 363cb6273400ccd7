"""The studio: a local server, and a page for painting tiles and laying floors."""
