"""What computer players are called. Each name reads easily in Swedish and in English."""

NAMES = (
    "Alma", "Axel", "Ella", "Elsa", "Felix", "Freja", "Hugo", "Ida",
    "Leo", "Max", "Mira", "Nora", "Olivia", "Otto", "Sam", "Vera",
)  # fmt: skip
