"""How other apps hear of changes to people, as `accounts` imports none of them."""

from django.dispatch import Signal

guest_merged = Signal()  # guest, user: the guest is about to be deleted
display_changed = Signal()  # user: their name, or whether it may be shown, has changed
exporting = Signal()  # user: each receiver returns a dict of what it holds on them
erasing = Signal()  # user: about to be deleted
notifications_changed = Signal()  # user: there is a warning to show them
password_changed = Signal()  # user: whoever knew the old one must lose access
site_changed = Signal()  # site
access_changed = Signal()  # user: their open sockets must check their access again
