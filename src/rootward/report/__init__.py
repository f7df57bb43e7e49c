"""What a collection of reviews praises and complains about, as one page."""
