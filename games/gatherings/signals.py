"""What others are told of a gathering. Each is sent while the club is locked, with `user_ids`."""

from django.dispatch import Signal

time_changed = Signal()  # set, moved or called off; for all but the one who did it
begun = Signal()  # for those who have said yes
