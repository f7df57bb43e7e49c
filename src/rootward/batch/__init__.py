"""Many rows at once: file to file on every core, on Ray, or on Spark."""
