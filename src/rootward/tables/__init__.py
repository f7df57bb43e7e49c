"""Tables in and out: CSV, TSV, Excel, Parquet and JSON Lines, a chunk of rows at a time."""
