"""The static site, where the table runs in workers of the browser itself. Their JavaScript is in `scripts/`."""
