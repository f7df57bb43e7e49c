"""Fits a trained model to a user's own labels."""
