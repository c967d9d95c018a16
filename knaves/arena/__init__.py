"""Plays computer players and users' bots against each other: tournaments, and simulations from a record."""
