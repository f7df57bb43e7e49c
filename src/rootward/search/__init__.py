"""Finds the sentences and phrases that are nearest to a query."""
