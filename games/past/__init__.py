"""A club's past: old games from a spreadsheet or typed lines, dated seasons, and champions."""
