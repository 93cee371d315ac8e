from . import addresses, sanctions, search, site, users

__all__ = ["addresses", "sanctions", "search", "site", "users"]
