"""How other apps hear of changes to people, as `accounts` imports none of them."""

from django.dispatch import Signal

display_changed = Signal()  # user: their name, or whether it may be shown, has changed
renamed = Signal()  # user
notifications_changed = Signal()  # user: there is a warning to show them
password_changed = Signal()  # user: whoever knew the old one must lose access
site_changed = Signal()  # site
access_changed = Signal()  # user: their open sockets must check their access again
browser_noted = Signal()  # request, user: the user is new in this browser, or back after a while
browsers_merging = Signal()  # old, kept: two players' rows for one browser become one
