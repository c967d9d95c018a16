"""The screens of the score sheet.

opening             the list of sheets, and setting up a new one
sheet, deal_entry   a sheet in use, and the part of it that takes one deal
pad                 what is asked and offered for a deal; `toepen`, `knaves` and `knight` do so for their games
history             the finished deals, to edit them
deal_cards          giving a deal its cards, and reviewing it
sharing             the tally, and the sheet as a file
"""
