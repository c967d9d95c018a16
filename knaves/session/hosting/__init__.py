"""An evening with friends: the people at a hosted table, their chat, and one match after another."""
