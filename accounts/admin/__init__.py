from . import site, users

__all__ = ["site", "users"]
