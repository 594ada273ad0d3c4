"""Playing at a terminal: the keyboard, menus, odds and saves."""
