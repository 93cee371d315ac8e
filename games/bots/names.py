"""Names for further computers at a table. Each reads easily in Swedish and in English."""

NAMES = ("Axel", "Ella", "Elsa", "Freja", "Leo", "Mira", "Olivia", "Sam")
