from .award import Award
from .move import MoveRow, Source
from .round import Round
from .seat import Level, Seat
from .table import Kind, Status, Table

__all__ = ["Award", "Kind", "Level", "MoveRow", "Round", "Seat", "Source", "Status", "Table"]
