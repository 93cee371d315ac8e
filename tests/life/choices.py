"""A step draws a number, and picks by it among whatever there is just then."""

from hypothesis import strategies as st

ANY = st.integers(0, 119)


def pick(items, number):
    return items[number % len(items)]
