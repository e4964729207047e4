"""A module per group of commands, each with a Typer `app`. Import jobs inside a command, to start fast."""
