"""Private. The one write path: lock, load, replay, check, save.

The command line, the prompt, the phone pages and imports all change the book through here.
"""
