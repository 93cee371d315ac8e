"""How other apps hear of changes to people, as `accounts` imports none of them."""

from django.dispatch import Signal

guest_adopted = Signal()  # guest, user: the guest is about to be deleted
renamed = Signal()  # user
access_changed = Signal()  # user: open sockets must look again at who they serve
