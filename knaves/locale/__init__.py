"""The translations: a gettext catalogue `CODE.po` for each language, and the tools that keep and compile them."""
