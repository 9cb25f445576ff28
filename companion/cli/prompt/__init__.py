"""Private. The table prompt, `companion play`."""
