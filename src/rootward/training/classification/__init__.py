"""Training a classifier of a user's own classes: the candidates, and the choice among them."""
