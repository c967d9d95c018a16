"""Score sheets for a table with real cards. People say what happened, and the engine scores it.

lines               what is written down: a sheet, its matches, and a line for each deal
scorer              scoring one line; `toepen`, `knaves` and `knight` do so for their games
ledger              scoring a match line by line
keeper              changing, undoing and saving a sheet
tally, export       wins over many sheets; a sheet as a record or as CSV
"""
