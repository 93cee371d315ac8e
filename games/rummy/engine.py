"""Opening a round and making a move. Each returns a new game."""

from dataclasses import replace

from . import scoring
from .cards import Cards, without
from .judge import check, debt_of, depth_of, gamble_of, melds_after, settles
from .legal import take_of, takeable
from .moves import Add, Call, Discard, Draw, End, Lay, Move, Take
from .reasons import IllegalMove, Reason
from .state import Deal, Event, Gamble, Game, Step, lost_gambles
from .view import SeatView, seat_view


def open_round(game: Game, deal: Deal) -> Game:
    opened = Game(
        game.rules,
        game.opening_scores,
        game.results,
        starter=deal.starter,
        turn=deal.starter,
        step=Step.DRAW,
        hands=deal.hands,
        pile=deal.pile,
        stock=deal.stock,
        melds=deal.melds,
    )
    return _ended(opened) if _nothing_to_take(opened) else opened


def apply(game: Game, seat: int, move: Move) -> Game:
    """The game after `move`. Raises IllegalMove."""
    if not 1 <= seat <= game.seats:
        raise IllegalMove(Reason.NO_SUCH_SEAT)
    view = seat_view(game, seat)
    check(view, move)
    game = _moved(game, view, seat, move)
    over = isinstance(move, End) or not game.hands[seat - 1] or _nothing_to_take(game)
    return _ended(game) if over else game


def _moved(game: Game, view: SeatView, seat: int, move: Move) -> Game:
    hand = game.hands[seat - 1]
    history = (*game.history, Event(seat, move))

    def holding(cards: Cards) -> tuple[Cards, ...]:
        return (*game.hands[: seat - 1], cards, *game.hands[seat:])

    match move:
        case Draw():
            return replace(
                game,
                step=Step.PLAY,
                hands=holding(hand + game.stock[:1]),
                stock=game.stock[1:],
                fresh=game.stock[:1],
                thrower=None,
                idle_turns=0,
                history=history,
            )
        case Take():
            depth = depth_of(game.pile, move)
            taken, gamble = game.pile[-depth:], gamble_of(view, depth)
            owed = frozenset() if gamble is Gamble.LOST else debt_of(view, depth)
            return replace(
                game,
                step=Step.PLAY,
                hands=holding(hand + taken),
                pile=game.pile[:-depth],
                fresh=taken,
                owed=owed,
                kept=None if owed or gamble else taken[0],
                thrower=None,
                idle_turns=game.idle_turns + 1,  # until a card is laid
                history=(*game.history, Event(seat, take_of(view, depth), taken, gamble)),
            )
        case Lay() | Add():
            return replace(
                game,
                hands=holding(without(hand, move.cards)),
                melds=melds_after(view, move),
                owed=frozenset() if settles(view, move) else game.owed,
                idle_turns=0,
                history=history,
            )
        case Discard(card):
            return replace(
                game,
                step=Step.DRAW,
                turn=game.after(seat),
                hands=holding(without(hand, [card])),
                pile=(*game.pile, card),
                fresh=(),
                kept=None,
                thrower=seat,
                history=history,
            )
        case Call():
            return replace(
                game,
                pile=game.pile[:-1],
                melds=melds_after(view, move),
                thrower=None,
                idle_turns=0,
                history=history,
            )
        case End():
            return replace(game, history=history)


def _nothing_to_take(game: Game) -> bool:
    return game.step is Step.DRAW and not game.stock and not takeable(seat_view(game, game.turn))


def _ended(game: Game) -> Game:
    lost = lost_gambles(game.history, game.seats)
    tallies = scoring.tallies(game.rules, game.melds, game.hands, lost)
    scores = scoring.pooled(game.rules, [tally.score for tally in tallies])
    return replace(
        game, step=Step.OVER, results=(*game.results, scores), fresh=(), kept=None, thrower=None
    )
