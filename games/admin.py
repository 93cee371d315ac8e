"""The admin. No page here shows a snapshot, a deal, a seed or a seat's private link."""

from . import awards, reports, tables

__all__ = ["awards", "reports", "tables"]
