from django.utils.translation import gettext as _


class Refused(Exception):
    """Something that cannot be done. Its text is for the player, in their language."""


class Stale(Refused):
    def __init__(self) -> None:
        super().__init__(_("The table had moved on. This is how it stands now."))
