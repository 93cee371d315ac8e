from games.common import broadcast
from games.sockets.feeds import FeedConsumer, Parts

from .rendering import Lobby


class LobbyConsumer(FeedConsumer[Lobby]):
    async def admit(self) -> bool:
        await self.subscribe(broadcast.LOBBY)
        return True

    def load(self) -> Lobby:
        return Lobby()

    def draw(self, page: Lobby) -> Parts:
        return page.parts(self.player)
