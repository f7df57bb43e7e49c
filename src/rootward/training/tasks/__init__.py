"""Tasks: what the training loop needs to know about each kind of model."""
