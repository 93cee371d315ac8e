from . import sanctions, search, site, users

__all__ = ["sanctions", "search", "site", "users"]
