"""What one seat has seen. Pages, computer players and the rules themselves get no more."""

from dataclasses import dataclass

from .cards import Card, Cards
from .melds import Meld
from .rules import IDLE_TURNS, Rules
from .state import Event, Game, Step


@dataclass(frozen=True, slots=True)
class SeatView:
    seat: int | None  # None for a spectator
    hand: Cards  # sorted, so that the order of the deal tells nothing
    fresh: Cards
    rules: Rules
    totals: tuple[int, ...]
    results: tuple[tuple[int, ...], ...]
    turn: int
    step: Step
    hand_sizes: tuple[int, ...]
    stock_size: int
    pile: Cards
    melds: tuple[Meld, ...]
    owed: frozenset[Card]
    kept: Card | None
    thrower: int | None
    idle_turns: int
    history: tuple[Event, ...]
    shown_hands: tuple[Cards, ...]  # every hand, once the round is over

    @property
    def seats(self) -> int:
        return len(self.totals)

    @property
    def on_turn(self) -> bool:
        return self.seat == self.turn and self.step is not Step.OVER

    @property
    def side(self) -> tuple[int, ...]:
        """The viewer's seat, and their partner's."""
        return self.rules.side_of(self.seat, self.seats) if self.seat else ()

    @property
    def has_melded(self) -> bool:
        side = self.side
        return any(meld.owner in side for meld in self.melds)

    @property
    def may_add(self) -> bool:
        return not self.rules.own_meld_first or self.has_melded

    @property
    def may_take(self) -> bool:
        """Whether the pile is open to the viewer, beyond a free top card."""
        return not self.rules.open_first or self.has_melded

    @property
    def top_card_is_free(self) -> bool:
        return self.rules.top_card_free and self._is_lively

    @property
    def pile_is_stacked(self) -> bool:
        """Whether only the pile's top card shows, so that a take is a gamble."""
        return self.rules.gamble > 0 and self._is_lively and self.step is not Step.OVER

    @property
    def _is_lively(self) -> bool:
        return self.stock_size > 0 and self.idle_turns < IDLE_TURNS


def seat_view(game: Game, seat: int | None) -> SeatView:
    return SeatView(
        seat=seat,
        hand=tuple(sorted(game.hands[seat - 1])) if seat and game.hands else (),
        fresh=game.fresh if seat == game.turn else (),
        rules=game.rules,
        totals=game.totals,
        results=game.results,
        turn=game.turn,
        step=game.step,
        hand_sizes=tuple(map(len, game.hands)),
        stock_size=len(game.stock),
        pile=game.pile,
        melds=game.melds,
        owed=game.owed,
        kept=game.kept,
        thrower=game.thrower,
        idle_turns=game.idle_turns,
        history=game.history,
        shown_hands=tuple(tuple(sorted(hand)) for hand in game.hands) if game.round_over else (),
    )
