from .award import Award, Season, Standing
from .challenge import Challenge, ChallengeTry
from .chat import Message
from .club import Club, ClubSeason, Handover, Member, MemberStatus, OldClubCode
from .club_game import ClubGame, ClubScore, LeagueEntry, PersonalBest
from .club_past import Champion, PastImport, PastName
from .computer_result import ComputerResult
from .daily import Daily, DailyEntry
from .evening import Entrant, Evening
from .gathering import Attendance, Gathering, GatheringAnswer
from .hosting import Alert, NightlyBackup, Trouble
from .invitation import Invitation, InvitationKind
from .luck import GameLuck
from .move import MoveRow, Source
from .placing import Placing, PlacingReason
from .presence import Connection, Heartbeat, Process, RestoredKey
from .push import Notice, PushKey, PushSettings, Subject, Subscription
from .puzzle import PuzzleAttempt
from .report import Feedback, Report
from .round import Round
from .saved_rules import ComputerSetup, SavedRules
from .seat import Level, Seat, SeatStatus
from .sheet import Sheet
from .study import Review, Study
from .table import Clock, OldCode, Outcome, Status, Table

__all__ = [
    "Alert",
    "Attendance",
    "Award",
    "Challenge",
    "ChallengeTry",
    "Champion",
    "Clock",
    "Club",
    "ClubGame",
    "ClubScore",
    "ClubSeason",
    "ComputerResult",
    "ComputerSetup",
    "Connection",
    "Daily",
    "DailyEntry",
    "Entrant",
    "Evening",
    "Feedback",
    "GameLuck",
    "Gathering",
    "GatheringAnswer",
    "Handover",
    "Heartbeat",
    "Invitation",
    "InvitationKind",
    "LeagueEntry",
    "Level",
    "Member",
    "MemberStatus",
    "Message",
    "MoveRow",
    "NightlyBackup",
    "Notice",
    "OldClubCode",
    "OldCode",
    "Outcome",
    "PastImport",
    "PastName",
    "PersonalBest",
    "Placing",
    "PlacingReason",
    "Process",
    "PushKey",
    "PushSettings",
    "PuzzleAttempt",
    "Report",
    "RestoredKey",
    "Review",
    "Round",
    "SavedRules",
    "Season",
    "Seat",
    "SeatStatus",
    "Sheet",
    "Source",
    "Standing",
    "Status",
    "Study",
    "Subject",
    "Subscription",
    "Table",
    "Trouble",
]  # fmt: skip
