"""The socket of a club's page, and what it shares with the other pages for members."""

from typing import Any, TypeVar

from django.db.models import Q

from games.common import broadcast
from games.common.database import in_read_thread
from games.models import Club, Member
from games.sockets.feeds import FeedConsumer, Parts

from .rendering import ClubPage, MembersPage, Person

Page = TypeVar("Page", bound=MembersPage)


class MemberConsumer(FeedConsumer[Page]):
    """Admits only a club's members, and has a page reloaded when their place or role changes."""

    club_id = 0
    was_organiser: bool | None = None

    @property
    def route(self) -> dict[str, Any]:
        return dict(self.scope["url_route"]["kwargs"])

    def find_club_id(self) -> int:
        """Return the club's id, or 0. An old link is let in, so that its page can be reloaded."""
        code = self.route["code"]
        clubs = Club.objects.filter(Q(code=code) | Q(old_codes__code=code))
        places = Member.objects.active().filter(club__in=clubs, user=self.player or 0)
        return places.values_list("club", flat=True).first() or 0

    async def admit(self) -> bool:
        self.club_id = await in_read_thread(self.find_club_id)
        if self.club_id:
            await self.subscribe(broadcast.club_group(self.club_id))
        return bool(self.club_id)

    def draw(self, page: Page) -> Parts | None:
        member = page.member_for(self.player.pk) if self.player else None
        if member is None or self.was_organiser not in (None, member.is_organiser):
            return None
        self.was_organiser = member.is_organiser
        return page.parts(member)

    async def access_changed(self, message: dict[str, Any]) -> None:
        await super().access_changed(message)
        self.refresh_soon()


class ClubConsumer(MemberConsumer[ClubPage]):
    shown_here: tuple[Person, ...] | None = None

    @property
    def presence_group(self) -> str:
        return f"{broadcast.club_group(self.club_id)}.here"

    async def on_open(self) -> None:
        await self.subscribe(self.presence_group)
        await super().on_open()

    async def on_presence_change(self) -> None:
        broadcast.send_now(self.presence_group, "page.changed")

    def load(self) -> ClubPage | None:
        club = Club.objects.filter(code=self.route["code"]).first()
        return ClubPage(club) if club else None

    def draw(self, page: ClubPage) -> Parts | None:
        if (parts := super().draw(page)) is None:
            return None
        before, self.shown_here = self.shown_here, page.online
        return parts | {"here": page.render_here(before)}
