"""The table: screens describe scenes, and the curses and plain renderers draw them."""
