"""Documents as terminal trees, JSON, brackets, SVG and HTML."""
