"""One submitted form at a table, whether it came by POST or over the socket."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from accounts.models import User
from games.access import own_seat
from games.models import Level
from games.presenters.choice import Fields, field, number
from games.services.refusals import Refused
from games.services.scenes import Chair, Scene


class Tap(NamedTuple):
    scene: Scene
    player: User | None
    fields: Fields

    def field(self, name: str) -> str:
        return field(self.fields, name)

    def number(self, name: str) -> int:
        return number(self.field(name)) or 0

    @property
    def table_id(self) -> int:
        return self.scene.table_id

    @property
    def seat(self) -> int:
        """Asking for it refuses anyone who has none."""
        return own_seat(self.scene, self.player)

    @property
    def seated_player(self) -> User:
        own_seat(self.scene, self.player)
        assert self.player is not None
        return self.player

    @property
    def other_person(self) -> Chair:
        return self.person_in(self.field("seat"))

    def person_in(self, seat: str) -> Chair:
        own = self.seat
        for chair in self.scene.chairs:
            if chair.user_id and chair.number == number(seat) != own:
                return chair
        raise Refused(_("No other person has that seat."))

    @property
    def version(self) -> int:
        seen = number(self.field("version"))
        if seen is None:
            raise Refused(_("The move did not say which position it was made in. Try again."))
        return seen

    @property
    def level(self) -> str:
        level = self.field("level") or Level.MEDIUM
        if level not in Level.values:
            raise Refused(_("Choose one of the computer's levels."))
        return level
