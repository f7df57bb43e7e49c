"""Text in, Documents out."""
