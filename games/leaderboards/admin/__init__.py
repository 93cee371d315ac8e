from . import lists, results, seasons

__all__ = ["lists", "results", "seasons"]
