"""The three papers: their runs, tables and figures."""
