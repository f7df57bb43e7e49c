"""The protocol of CoreNLP's server, as far as sentiment goes."""
