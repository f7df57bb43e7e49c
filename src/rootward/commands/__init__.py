"""The `rootward` command. Each subcommand reads arguments, calls the library and prints."""
