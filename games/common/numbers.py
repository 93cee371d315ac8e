"""Scores as they are printed, with a real minus sign."""


def score(points: int) -> str:
    return str(points).replace("-", "−")


def signed(points: int) -> str:
    return f"{points:+}".replace("-", "−")
