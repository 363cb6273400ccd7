"""A static site, or a contact sheet, from a folder of designs."""
