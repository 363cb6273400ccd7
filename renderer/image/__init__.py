"""Everything that Pillow draws. Import these modules late: text output needs none of them."""
