"""The sockets of an evening's page and of the projector."""

from django.http import HttpRequest

from games.clubs.consumers import MemberConsumer
from games.models import Evening
from games.sockets.feeds import Parts

from .access import find_screen
from .rendering import EveningPage


class EveningConsumer(MemberConsumer[EveningPage]):
    def load(self) -> EveningPage | None:
        evenings = Evening.objects.filter(club__code=self.route["code"])
        evening = evenings.filter(pk=self.route["evening_id"]).first()
        return EveningPage(evening) if evening else None


class ScreenConsumer(MemberConsumer[EveningPage]):
    """Its link is all that a projector needs. It is nobody's page, so it shows no one's news."""

    def identify(self, request: HttpRequest) -> None:
        return None

    def find_evening(self) -> Evening | None:
        return find_screen(self.route["evening_id"], self.route["key"], None)

    def find_club_id(self) -> int:
        evening = self.find_evening()
        return evening.club_id if evening else 0

    def load(self) -> EveningPage | None:
        evening = self.find_evening()
        return EveningPage(evening) if evening else None

    def draw(self, page: EveningPage) -> Parts:
        return page.screen(self.origin)
