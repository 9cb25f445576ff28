"""Private. The `companion` command."""
