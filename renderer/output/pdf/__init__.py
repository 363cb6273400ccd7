"""True-size PDF sheets, through reportlab."""
