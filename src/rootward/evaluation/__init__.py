"""Accuracy of a model on a treebank."""
