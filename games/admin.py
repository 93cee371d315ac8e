"""Registers each feature's admin. No page there shows a snapshot, a deal, a seed or a seat key."""

from .chat import admin as chat
from .clubs import admin as clubs
from .leaderboards import admin as leaderboards
from .social import admin as social
from .tables import admin as tables

__all__ = ["chat", "clubs", "leaderboards", "social", "tables"]
