from collections import Counter
from html import unescape
from itertools import pairwise

import pytest

from accounts.guests import merge_guest
from accounts.models import Site, User
from games import rummy
from games.coach import Because, Difference
from games.coach.puzzle_kinds import PuzzleKind
from games.leaderboards import ratings
from games.models import PuzzleAttempt
from games.puzzles import attempts, book, practice, views
from games.puzzles.book import Puzzle, all_puzzles
from games.rummy import parse_move
from tests import pages
from tests.factories import client_of, guest
from tests.pages import named_cards, notices, sign_in, state

pytestmark = pytest.mark.django_db

RECORD = "Round 1\nHand 1: 7H 7S 8C 9C 2D\nHand 2: KS QD\nPile: 7D 7C\nStock: 3H 4S\n"
SOLUTION = ("take 7D", "meld 7D 7H 7S", "meld 7C 8C 9C")
USUAL = practice.PuzzleChoice().puzzles(None)
SWAP = {"HX-Request": "true"}
TAPPED = {"Sec-Fetch-User": "?1"}


@pytest.fixture
def own_book(monkeypatch):
    moves, trap = tuple(map(parse_move, SOLUTION)), parse_move("meld 7C 7D 7H 7S")
    reasons = {rummy.Draw(): Difference(30, {Because.LAID: 30})}
    puzzles = {
        1: Puzzle(PuzzleKind.GO_OUT, RECORD, 1500, moves, 30, trap, number=1),
        2: Puzzle(PuzzleKind.MOST_POINTS, RECORD, 1500, moves, 30, trap, number=2),
        3: Puzzle(
            PuzzleKind.DIG_OR_DRAW, RECORD, 1500, moves[:1], 30, rummy.Draw(), reasons, number=3
        ),
    }
    for module in (views, practice):
        monkeypatch.setattr(module, "all_puzzles", lambda: puzzles)


def play(client, number, *moves):
    """As a page without scripts does."""
    for step, move in enumerate(moves):
        fields = {"made": ",".join(moves[:step]), "move": move}
        page = client.post(f"/puzzles/{number}/move/", fields, follow=True)
    return page


@pytest.mark.usefixtures("own_book")
@pytest.mark.parametrize(
    ("number", "moves", "is_right"),
    [
        (1, (*SOLUTION, "discard 2D"), True),
        (1, ("take 7D", "meld 7S 7H 7D", "meld 9C 8C 7C", "discard 2D"), True),
        (1, ("take 7D", "meld 7C 7D 7H 7S", "discard 2D"), False),
        (1, ("draw",), False),
        (2, (*SOLUTION, "discard 2D"), True),
        (2, (*SOLUTION[:2], "discard 2D"), False),
        (3, ("take 7D 2",), True),
        (3, ("take 7C",), False),
    ],
)
def test_a_first_visitor_answers_and_gets_a_rating(client, number, moves, is_right):
    answer = play(client, number, *moves).context["answer"]
    assert answer.is_right == PuzzleAttempt.objects.get().solved == is_right
    assert (answer.rating_change > 0, answer.rating > 1500) == (is_right, is_right)


@pytest.mark.usefixtures("own_book")
def test_only_the_first_try_counts_and_giving_up_is_one(client):
    assert "Counts as a miss" in client.get("/puzzles/3/").text
    page = client.post("/puzzles/3/answer/", follow=True)
    assert "Counts as a miss" not in client.get("/puzzles/3/").text
    assert "Take 2 cards" in page.text
    answer = play(client, 3, "take 7D").context["answer"]
    assert (answer.is_right, answer.rating_change) == (True, None)
    assert not PuzzleAttempt.objects.get().solved
    changes = [play(client, 1, "draw").context["answer"].rating_change for _ in range(2)]
    assert changes[0] < 0
    assert changes[1] is None


@pytest.mark.usefixtures("own_book")
def test_an_illegal_move_is_refused_and_a_take_can_be_undone(client):
    assert "draw" in notices(play(client, 1, "discard 2D")).lower()
    fields = {"made": "take 7D", "version": 2, "id": 7}
    undone = client.post("/puzzles/1/undo/", fields, headers=SWAP).text
    assert (state(undone)["step"], state(undone)["version"]) == ("draw", "3")
    assert pages.reply(undone) == (7, "done")
    assert notices(client.post("/puzzles/1/undo/", follow=True)) == "There is nothing to undo."
    assert not User.objects.exists()


@pytest.mark.usefixtures("own_book")
@pytest.mark.parametrize(
    "made", ["<b>", "discard 2D", "take KS", "take 7D,take 7D", "," * 5000 + "x"]
)
def test_moves_that_cannot_have_been_made_start_the_puzzle_again(client, made):
    page = client.get("/puzzles/1/", {"made": made}, follow=True)
    assert state(page.text)["step"] == "draw"


@pytest.mark.usefixtures("own_book")
def test_a_site_that_lets_no_guests_in_still_has_puzzles(client):
    site = Site.load()
    site.guests = False
    site.save()
    assert play(client, 3, "take 7D").context["answer"].is_right
    assert not User.objects.exists()


def test_there_is_no_puzzle_past_the_last(client):
    assert client.get(f"/puzzles/{len(all_puzzles()) + 1}/").status_code == 404


@pytest.mark.parametrize("language", ["sv", "en"])
@pytest.mark.parametrize("kind", PuzzleKind)
def test_a_puzzle_hides_the_other_hand_and_its_answer_is_explained(client, kind, language):
    for puzzle in [puzzle for puzzle in book.all_puzzles().values() if puzzle.kind is kind][:5]:
        game, url = puzzle.game, f"/puzzles/{puzzle.number}/"
        taken = {card for event in game.history for card in event.taken}
        hidden = {*game.stock, *game.hands[2 - game.turn]} - taken
        page, answer = (
            client.get(path, headers={"accept-language": language} | TAPPED, follow=True)
            for path in (url, f"{url}answer/")
        )
        assert hidden.isdisjoint(named_cards(page.text))
        explanation = unescape(answer.context["answer"].explanation)
        assert explanation.endswith(".")
        assert "%(" not in explanation


def test_the_next_puzzle_is_new_of_another_kind_and_follows_the_rating(anna, bo):
    for player, solved in (anna, True), (bo, False):
        kinds = []
        for _ in range(20):
            puzzle = attempts.next_for(player, USUAL)
            attempts.record(player, puzzle, solved)
            kinds.append(puzzle.kind)
        assert player.puzzle_attempts.count() == 20
        assert all(one != other for one, other in pairwise(kinds))
    strong, weak = (
        sum(attempts.next_for(each, USUAL).difficulty for _ in range(30)) for each in (anna, bo)
    )
    assert strong > weak + 30 * 200


def test_a_guests_puzzles_join_the_accounts_and_the_profile_says_what_is_missed(anna):
    visitor, tried = guest(), Counter()
    for puzzle in list(all_puzzles().values())[:60]:
        tried[puzzle.kind] += 1
        for player in (anna, visitor)[puzzle.number % 2 :]:
            attempts.record(player, puzzle, solved=puzzle.kind is not PuzzleKind.DIG_OR_DRAW)
    merge_guest(visitor, anna)
    context = client_of(anna).get("/me/", follow=True).context
    missed = tried[PuzzleKind.DIG_OR_DRAW]
    assert context["puzzles"][0] == ("Dig or draw", missed, missed, 100)
    assert sum(row.tried for row in context["puzzles"]) == 60
    assert context["puzzle_rating"] == ratings.rating_of(attempts.skill_of(anna))
    assert attempts.skill_of(anna).sigma > 0


@pytest.mark.usefixtures("own_book")
@pytest.mark.parametrize("is_player", [True, False])
@pytest.mark.parametrize("url", ["3/answer/", "3/answer/?made=take+7D", "3/?made=take+7D"])
def test_opening_the_answer_counts_as_missed(anna, is_player, url):
    client = client_of(anna if is_player else None)
    answer = client.get(f"/puzzles/{url}", headers=TAPPED, follow=True).context["answer"]
    assert (answer.is_right, answer.rating_change < 0) == (False, True)
    assert play(client, 3, "take 7D").context["answer"].rating_change is None
    assert not PuzzleAttempt.objects.get().solved


@pytest.mark.usefixtures("own_book")
@pytest.mark.parametrize("url", ["3/answer/", "3/answer/?made=take+7D", "3/?made=take+7D"])
@pytest.mark.parametrize(
    ("method", "headers"),
    [("get", {}), ("get", TAPPED | {"Sec-Purpose": "prefetch;prerender"}), ("head", TAPPED)],
)
def test_a_preview_gets_the_puzzle_without_its_answer_and_is_not_charged(
    anna, url, method, headers
):
    page = getattr(client_of(anna), method)(f"/puzzles/{url}", headers=headers)
    assert (page.url, PuzzleAttempt.objects.count()) == ("/puzzles/3/", 0)


@pytest.mark.usefixtures("own_book")
@pytest.mark.parametrize("guests", [True, False])
def test_signing_in_gives_no_new_first_try(client, anna, guests):
    site = Site.load()
    site.guests = guests
    site.save()
    client.post("/puzzles/3/answer/")
    play(client, 1, *SOLUTION, "discard 2D")
    sign_in(client, "Anna")
    assert "already been shown in this browser" in play(client, 3, "take 7D").text
    assert play(client, 1, *SOLUTION, "discard 2D").context["answer"].is_right
    assert [*anna.puzzle_attempts.values_list("puzzle", "solved")] == [(3, False)]


def test_what_the_browsers_guest_has_tried_is_not_offered_next(client, anna, monkeypatch):
    monkeypatch.setattr(practice, "all_puzzles", lambda: {n: all_puzzles()[n] for n in (1, 2)})
    client.post("/puzzles/1/answer/")
    sign_in(client, "Anna")
    assert {client.get("/puzzles/").url for _ in range(10)} == {"/puzzles/2/"}


def test_a_merge_keeps_the_earlier_try(anna):
    visitor, (one, two) = guest(), (all_puzzles()[1], all_puzzles()[2])
    for puzzle, first, second in ((one, visitor, anna), (two, anna, visitor)):
        attempts.record(first, puzzle, solved=False)
        attempts.record(second, puzzle, solved=True)
    merge_guest(visitor, anna)
    assert [attempt.solved for attempt in anna.puzzle_attempts.all()] == [False, False]


@pytest.mark.parametrize(
    ("game", "rules", "seats"),
    [
        ("", "swedish", {2}),
        ("classic", "classic", {2}),
        ("chansa", "chansa", {2}),
        ("more-seats", "swedish", {3, 4}),
    ],
)
def test_a_player_practises_one_kind_under_the_rules_that_they_chose(client, game, rules, seats):
    onwards, tried = f"/puzzles/?kind=most-points&game={game}", set()
    for _ in range(3):
        puzzle = client.get(onwards, follow=True).context["exercise"].puzzle
        assert (puzzle.kind, str(puzzle.game.rules)) == ("most-points", rules)
        assert puzzle.game.seats in seats
        tried.add(puzzle.number)
        answer = client.post(f"/puzzles/{puzzle.number}/answer/", follow=True).context["answer"]
        onwards = answer.next_url
    assert len(tried) == 3
    client.get("/puzzles/?kind=<b>")
    assert client.get(f"/puzzles/{puzzle.number}/answer/").context["answer"].next_url == "/puzzles/"


@pytest.mark.usefixtures("own_book")
def test_a_miss_comes_back_until_it_is_solved_and_the_rating_stays(client):
    rating = play(client, 3, "draw").context["answer"].rating
    play(client, 3, "take 7D")  # right after seeing the answer, which proves nothing
    url = client.get("/puzzles/choose/").context["misses_url"]
    for move in ("draw", "take 7D"):
        assert client.get(url).url == "/puzzles/3/"
        answer = play(client, 3, move).context["answer"]
        assert (answer.rating, answer.next_url) == (rating, url)
    page = client.get(url, follow=True)
    assert (page.context["misses"], "no missed puzzle left" in notices(page)) == (0, True)


def test_a_puzzle_with_a_stacked_pile_shows_it_all_and_names_the_price(client):
    chansa = practice.PuzzleChoice(game="chansa").puzzles(None)
    puzzle = next(p for p in chansa if p.kind == "dig-or-draw" and len(p.game.pile) > 3)
    page = client.get(f"/puzzles/{puzzle.number}/").text
    assert set(puzzle.game.pile) <= set(named_cards(page))
    assert ("A lost gamble costs 50." in page, "Take the discard pile, or draw?" in page) == (
        True,
        True,
    )
