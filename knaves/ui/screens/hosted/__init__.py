"""The screens of hosted tables: a person's place at one, its people and chat, and the menus that lead there."""
