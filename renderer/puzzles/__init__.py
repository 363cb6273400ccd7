"""Edge pieces and number tiles: their files, their rules and their boards as floors."""
