"""What Rootward keeps on disk: model folders and output files."""
