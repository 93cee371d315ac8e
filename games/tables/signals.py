"""What a club's table tells its club. Each is sent with `table`, while that is locked."""

from django.dispatch import Signal

club_game_started = Signal()
club_game_ended = Signal()
