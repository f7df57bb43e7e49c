"""The HTTP service: a JSON API, CoreNLP's protocol and a web page. Needs the `server` extra."""
