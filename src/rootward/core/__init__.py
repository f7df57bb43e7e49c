"""Trees, forests, documents and errors: the data that every other layer passes around."""
