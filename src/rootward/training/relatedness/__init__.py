"""Training a relatedness model: from scored pairs, and from a sentence-embedding teacher."""
