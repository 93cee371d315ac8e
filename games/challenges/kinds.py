from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from games import rummy
from games.models import Challenge, ChallengeTry, Table
from games.tables.kinds import Link, TableKind, register

from . import rounds


class SingleRoundKind(TableKind):
    offers_hints = allows_weaker_computer = False
    is_whole_game = offers_rematch = is_continued = False
    heading = list_label = gettext_noop("Challenge")
    summary_template = "challenges/table_summary.html"

    def back_link(self, code: str) -> Link:
        return Link(_("To the challenge"), reverse("challenge-of-table", args=[code]))


@register
class ChallengeKind(SingleRoundKind):
    """A try at someone else's round."""

    name = "challenge"
    label = gettext_noop("challenge")
    leaving_warning = gettext_noop("Leaving uses up your try, and loses the challenge.")

    def computer_move(self, table: Table) -> rummy.Move | None:
        """Move as against the sender, for as long as the two rounds are the same."""
        challenge, game = Challenge.objects.filter(tries__table=table).first(), table.game
        if challenge is None or not table.seating[game.turn - 1].level:
            return None
        theirs, at = rounds.read(challenge.record)[1][-1].game.history, len(game.history)
        is_same = theirs[:at] == game.history and at < len(theirs)
        return theirs[at].move if is_same and theirs[at].seat == game.turn else None

    def store_result(self, table: Table) -> None:
        for attempt in ChallengeTry.objects.filter(table=table):
            if table.game.results:
                attempt.lead = rounds.lead_in(table, 1, attempt.challenge.seat)
            attempt.is_over = attempt.is_news = True
            attempt.save()


@register
class ReturnKind(SingleRoundKind):
    """A newly dealt round, which becomes a challenge to the one who sent the last."""

    name = "challenge-back"
    label = gettext_noop("challenge sent back")
    leaving_warning = gettext_noop("If you leave, no challenge is sent.")

    def store_result(self, table: Table) -> None:
        for challenge in table.challenges.all():
            if table.game.results:
                rounds.fill_in(challenge, table)
                challenge.save()
            else:
                challenge.delete()
