"""Treebanks and pretrained word vectors."""
