"""The games that this process changed last, so that the next move need not parse the snapshot."""

from collections import OrderedDict

from games import rummy
from games.models import Status, Table

MAX_GAMES = 1000

_games: OrderedDict[int, tuple[object, rummy.Game]] = OrderedDict()


def restore(table: Table) -> None:
    snapshot, game = _games.get(table.pk, (None, None))
    if game and snapshot == table.snapshot:  # another process may have moved since
        table.game = game


def store(table: Table) -> None:
    _games.pop(table.pk, None)
    if table.status == Status.PLAYING:
        _games[table.pk] = table.snapshot, table.game
    if len(_games) > MAX_GAMES:
        _games.popitem(last=False)
