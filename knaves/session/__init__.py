"""A person's match or study in progress: turns, undo, hints and saving. It knows no terminal."""
