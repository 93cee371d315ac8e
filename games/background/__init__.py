"""What the server does by itself: computer moves, clocks, clean-up, analysis and backups."""
