import re
from dataclasses import replace

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import translation

from games.common.cards import face
from games.models import Table
from games.replay.study_views import EXAMPLE
from games.rummy.cards import DECK, JOKER, Card, parse_card
from games.rummy.record import read_record, replay, write_record
from tests.factories import client_of, make, table_at
from tests.long_records import long_record
from tests.positions import LAST_TURN

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("language", ["en", "sv"])
def test_every_card_is_read_as_the_site_shows_it(language):
    cards = [*DECK, JOKER, *(Card(rank, suit, True) for rank in (1, 11, 12) for suit in ("", "D"))]
    with translation.override(language):
        assert [parse_card(face(card).short) for card in cards] == cards
    assert [str(parse_card(word)) for word in ("DD", "knc", "Es", "td")] == [
        "QD",
        "JC",
        "AS",
        "10D",
    ]


def test_the_example_can_be_replayed(client):
    page = client.post("/study/", {"record": client.get("/study/").context["example"]}, follow=True)
    assert page.context["last"] == 4


@pytest.mark.parametrize("faulty", ["1 add 7S to 9", "1 lägg <b>7S"])
def test_a_faulty_line_of_a_file_is_quoted_and_found(client, faulty):
    text = EXAMPLE.replace("1 add 7S to 1", faulty)
    file = SimpleUploadedFile("game.txt", text.replace("\n", "\r\n").encode("utf-16"))
    page = client.post("/study/", {"file": file})
    quoted = faulty.replace("<", "&lt;").replace(">", "&gt;")
    assert ("Line 13:" in page.text, f"<code>{quoted}</code>" in page.text) == (True, True)
    assert 'data-faulty-line="13"' in page.text
    assert page.context["form"]["record"].value() == text


def test_a_later_round_alone_follows_from_its_proof_but_a_wrong_first_starter_does_not():
    record = read_record(long_record(75, 75, 75))
    for later in record.rounds[1:]:
        assert replay(read_record(write_record(replace(record, rounds=(later,))))).fair
    first = record.rounds[0]
    swapped = replace(first, deal=replace(first.deal, starter=3 - first.deal.starter), moves=())
    assert replay(replace(record, rounds=(swapped,))).fair is False


def test_a_good_proof_is_told_from_a_bad_one_and_from_none(client):
    record = read_record(long_record(75))
    first = record.rounds[0]
    swapped = replace(first, deal=replace(first.deal, starter=3 - first.deal.starter), moves=())
    texts = (
        write_record(record),
        write_record(replace(record, rounds=(swapped,))),
        "\n".join(LAST_TURN),
    )
    pages = [client.post("/study/", {"record": text}, follow=True).text for text in texts]
    assert [re.findall(r"(matches|does not match) its proof", page) for page in pages] == [
        ["matches"],
        ["does not match"],
        [],
    ]


def test_trying_again_keeps_the_round_and_the_opponent_and_names_the_winner(anna):
    head = "Player 2: Sigrid\nScores: 630 430\nRound 3\nHand 2: 2S\n"
    client = client_of(anna)
    url = client.post("/study/", {"record": head + "\n".join(LAST_TURN)}).url
    assert "Round 3" in client.get(url).text
    page = client.post(f"{url}?at=0&as=1", follow=True).text
    assert ("Try again · Round 3" in page, '<bdi translate="no">Sigrid</bdi>' in page) == (
        True,
        True,
    )
    table = make(Table.objects.get(), *LAST_TURN[2:])
    assert "You won!" in client.get(table.get_absolute_url()).text
    assert "Round 3" in client.get(f"{table.get_absolute_url()}record.txt").text


def test_trying_again_keeps_a_computers_name_but_takes_no_persons(anna, bo):
    table = table_at([anna, bo, "easy"], "Hand 2: 2S", "Hand 3: 3S", *LAST_TURN)
    client_of(anna).post(f"{table.get_absolute_url()}replay/?at=0&as=1")
    names = [seat.name for seat in Table.objects.get(kind="try-again").seating]
    assert (names[1] != "Bo", names[2]) == (True, "Robot C")


def test_an_upload_with_a_stray_byte_keeps_its_names(client):
    data = "Player 1: Åsa\nRound 1\nHand 1: 2♣ 3♣\nHand 2: 4♠\nStock: 5♠\n".encode() + b"# \xe5\n"
    page = client.post("/study/", {"file": SimpleUploadedFile("game.txt", data)}, follow=True)
    assert page.context["players"][0].name == "Åsa"


def test_a_position_with_no_moves_gets_advice(client, db, compiled_expert):
    position = "Round 1\nHand 1: 8H 9H AC AD\nHand 2: KC KD 2S\nPile: 7H AS KH\nStock: 4D 6C 3S"
    page = client.post("/study/", {"record": position}, follow=True)
    assert ("Review the game" in page.text, "no clear mistake" in page.text) == (False, False)
    advice = client.get(f"{page.request['PATH_INFO']}{page.context['open_end']}&advice").text
    assert "The expert's move: Take 3 cards." in advice
