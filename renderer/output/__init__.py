"""Writers of pictures, drawings and pages. Import them late: text output needs none."""
