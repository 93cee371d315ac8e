"""What a club's results tell: its records and winners, each member's story, and its year."""
