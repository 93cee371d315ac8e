"""The end of a round, and the one door through which every game ends."""

from django.utils import timezone

from games.models import Kind, Status, Table

from . import awards


def end_round(table: Table) -> None:
    if table.game.winner or table.kind != Kind.GAME:
        end_game(table)
    else:
        table.status = Status.BETWEEN_ROUNDS


def end_game(table: Table) -> None:
    if table.status == Status.FINISHED:
        return
    table.status, table.finished_at = Status.FINISHED, timezone.now()
    if table.kind == Kind.GAME and table.game.winner:
        awards.grant(table)
