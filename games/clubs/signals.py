"""What a club tells the features that build on it. Each is sent while the club is locked."""

from django.dispatch import Signal

member_gone = Signal()  # member, who has left, been removed or been barred from the site
club_closing = Signal()  # club
wants_to_play = Signal()  # member, and the open table at which they are the only one
called_to_table = Signal()  # user_ids, of those whose game has just been seated
