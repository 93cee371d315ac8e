"""Starting and finding games: the forms, saved rules, the lobby and My tables."""
