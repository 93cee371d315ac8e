"""What every feature may use: errors, database threads, broadcasts, cards and form reading."""
