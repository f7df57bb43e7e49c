"""From bytes and raw text to sentences of tokens."""
