"""The admin. No page here shows a snapshot, a deal or a seed."""

from . import awards, tables

__all__ = ["awards", "tables"]
