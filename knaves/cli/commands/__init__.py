"""A module for each command, or a package if its work needs files of its own.

Each defines `command`, and imports anything slow only when that runs, so that `--help` stays quick.
"""
