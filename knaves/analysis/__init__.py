"""Questions about deals and matches: review, random deals, and files of positions."""
