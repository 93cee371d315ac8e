"""Files and lines as families keep them give the games that a clean file does."""

import tracemalloc
from datetime import date, datetime
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from django.core.exceptions import ValidationError
from django.utils import translation

from games.past import files
from games.past.draft import PastDraft
from games.past.reading import MAX_GAMES
from tests.past import workbook

GAMES = [
    ("2023-12-24", [("Åsa", 510, 1), ("Bo", -15, 2)]),
    ("2023-12-24", [("Åsa", 320, 3), ("Bo", 1020, 1), ("Gun", 410, 2)]),
    ("2024-02-01", [("Bo", 0, 2), ("Gun", 505, 1)]),
]
CLEAN = "Date,Åsa,Bo,Gun\n2023-12-24,510,-15,\n2023-12-24,320,1020,410\n2024-02-01,,0,505\n"
SWEDISH = """Familjens femhundra;;;;;
;;;;;
Nr;Datum;Åsa;Bo;Gun;Hos
1;24/12 2023;510;−15;;Gun
2;;320;1 020;410;
;;;;;
3;1/2 2024;–;0;505,0;Bo, som bjöd
4;2/2 2999;;;;
;Summa;830;1005;915;
"""
BY_YEAR = """2023
Dag\tDatum\tÅsa\tBo\tGun
sön\t24 dec\t510\t-15\tborta
sön\t24/12\t320\t1020\t410
\t\t830\t1005\t410

2024
Dag\tDatum\tBo\tgun
tors\t1 februari\t0\t505
"""
LONG = """Parti;Datum;Namn;Poäng
1;2023-12-24;Åsa;510
;;Bo;-15
;;Gun;
2;2023-12-24 19:30;Åsa;320
2;2023-12-24 19:30;Bo;1020
2;2023-12-24 19:30;Gun;410
3;240201;Bo;0
3;240201;Gun;505
;;;2750
"""
LINES = """Julen 2023
24/12 kl 19 Åsa - 510, Bo - −15
söndag 24 december 2023: Åsa 320 Bo 1020 Gun 410

2024-02-01; Bo: 0 och Gun: 505 p.
"""
CELLS = [
    ["Femhundra"],
    [],
    [None, None, "Åsa", "Bo", "Gun"],
    [None, date(2023, 12, 24), 510, -15],
    [None, 45284, 320.0, "1020", 410],
    [None, datetime(2024, 2, 1, 19), None, 0, 505],
    [None, "Totalt", "=SUM(C4:C6)", "=SUM(D4:D6)"],
]


@pytest.fixture(autouse=True)
def in_english():
    with translation.override("en"):
        yield


def draft_of(data):
    reading = files.read_file(data.encode() if isinstance(data, str) else data)
    return PastDraft(reading.games, reading.unread)


def games_in(data, month_first=False, lowest_wins=False):
    draft = draft_of(data)
    people = {name: name for name in draft.names}
    return [
        (f"{game.finished_at:%F}", [score[:3] for score in game.scores])
        for game in draft.settle(people, month_first=month_first, lowest_wins=lowest_wins)
    ]


def refusal_of(data):
    with pytest.raises(ValidationError) as refused:
        draft_of(data)
    return refused.value.messages


FILES = {
    "clean": CLEAN,
    "Swedish": SWEDISH,
    "Windows": SWEDISH.replace("−", "-").replace("\n", "\r\n").encode("cp1252"),
    "Unicode text": BY_YEAR.encode("utf-16"),
    "old Mac lines": "\ufeffsep=,\r" + CLEAN.replace("\n", "\r"),
    "American": CLEAN.replace("2023-12-24", "12/24/23").replace("2024-02-01", "2/1/24"),
    "British": CLEAN.replace("2023-12-24", "24/12/2023").replace("2024-02-01", "01/02/2024"),
    "a row for each player": LONG,
    "lines": LINES,
    "workbook": workbook({"Blad1": CELLS}),
    "a sheet for each year": workbook(
        {
            "2023": [["Datum", "Åsa", "Bo", "Gun"], ["24/12", 510, -15], [None, 320, 1020, 410]],
            "Regler": [["Esset är värt 25"]],
            "2024": [["Datum", "Bo", "Gun"], ["1/2", 0, 505]],
        }
    ),
}


@pytest.mark.parametrize("name", FILES)
def test_each_way_to_keep_them_gives_the_same_games(name):
    assert games_in(FILES[name]) == GAMES
    assert draft_of(FILES[name]).unclear_date is None


def test_what_was_not_read_is_named():
    assert draft_of(SWEDISH).unread == ["Hos"]
    assert draft_of(FILES["a sheet for each year"]).unread == ["Regler"]


@pytest.mark.parametrize(
    "text",
    [
        "24/12 2023 Åsa, Bo vann, Gun",
        "2023-12-24 Åsa, winner: Bo and Gun",
        "Datum;Åsa;Bo;Gun;Vinnare\n2023-12-24;x;x;X;bo",
        "Datum;Åsa;Bo;Gun\n2023-12-24;x;vann;x",
        "Datum;Spelare;Vinnare\n2023-12-24;Åsa, Bo och Gun;Bo",
    ],
)
def test_a_game_can_have_only_its_winner(text):
    assert games_in(text) == [("2023-12-24", [("Åsa", None, 2), ("Bo", None, 1), ("Gun", None, 2)])]


def test_one_can_be_said_to_have_beaten_the_others():
    said = games_in("2023-12-24 Bo vann över Åsa och Gun")
    assert said == games_in("2023-12-24 Bo won, Åsa, Gun")


def test_a_named_winner_settles_a_tie():
    ((_day, scores),) = games_in("Datum;Åsa;Bo;Gun;Vinnare\n2023-12-24;510;510;20;Bo")
    assert scores == [("Åsa", 510, 2), ("Bo", 510, 1), ("Gun", 20, 3)]


def test_a_date_that_can_be_read_in_two_ways_is_asked_about():
    text = "Date,Åsa,Bo\n03/03/2024,500,1\n01/02/2024,510,20"
    assert draft_of(text).unclear_date.where == "Row 3, column A"
    assert [games_in(text, answer)[0][0] for answer in (False, True)] == [
        "2024-02-01",
        "2024-01-02",
    ]


def test_small_figures_are_places_or_points_and_never_totals():
    text = "Datum;Åsa;Bo\n2023-12-24;1;2"
    assert draft_of(text).has_small_figures
    assert games_in(text, lowest_wins=True)[0][1] == [("Åsa", None, 1), ("Bo", None, 2)]
    assert games_in(text, lowest_wins=False)[0][1] == [("Åsa", None, 2), ("Bo", None, 1)]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (CLEAN.replace("410", "41o"), "Row 3, column D: “41o” is not a whole number."),
        (CLEAN.replace("1020", "1.020"), "Row 3, column C: “1.020” is not a whole number."),
        (CLEAN.replace("2024-02-01", "2024-02-30"), "Row 4, column A: “2024-02-30” is not a date"),
        (CLEAN.replace("2024-02-01", "24-02-01"), "Row 4, column A: “24-02-01” is not a date"),
        (CLEAN.replace("2024-02-01", "julafton"), "Row 4, column A: “julafton” is not a date"),
        ("Date,A,B\n1/2,500,1", "Row 2, column A: “1/2” has no year."),
        (CLEAN.replace("2024", "2924"), "Row 4, column A: “2924-02-01” is not between"),
        ("Date,A,B\n24/12/23,500,1\n12/24/23,500,1", "Row 3, column A: Here the month comes first"),
        ("Date,A,B\n2023-12-24,5.1E+02,1", "Row 2, column B: “5.1E+02” is not a whole number."),
        ("Date,A,B\n,500,1", "Row 2, column A: The game has no date."),
        ("Date,A,!!\n2023-12-24,500,1", "Row 1, column C: A name needs at least one letter"),
        ("Date,A,a\n2023-12-24,500,1", "Row 2, column C: A is in the game twice."),
        ("Date,A,B,Winner\n2023-12-24,500,1,C", "Row 2, column D: C has no total in this row."),
        ("Date,Name,Score\n231224,A,500\n,B,1\n,C,500\n,A,1", "Row 5, column A: It is not clear"),
        ("\n24/12 2023 Åsa 510, Bo", "Line 2: Bo has no total."),
        ("24/12 2023 Åsa 510, åsa 20", "Line 1: Åsa is in the game twice."),
        ("Åsa 510, Bo 20", "Line 1: Begin the line with a date"),
        ("24/12 2023", "Line 1: Write who played"),
        ("24/12 2023 " + ", ".join(f"{n} 5" for n in "ABCDEFGHI"), "Line 1: A game has eight"),
        ("Hej!", "No games were found."),
        (b"\xd0\xcf\x11\xe0\0\0", "That file cannot be read."),
        (FILES["workbook"].replace(b"workbook.xml", b"workbook.xmm"), "That file cannot be read."),
        (
            workbook({"A": [], "B": [["Date", "A"], ["igår", 5]]}),
            "Sheet B · Row 2, column A: “igår”",
        ),
    ],
    ids=lambda value: value[-30:] if isinstance(value, str) else "bytes",
)
def test_a_fault_is_named_with_its_place(text, message):
    (said,) = refusal_of(text)
    assert said.startswith(message)


def test_only_the_first_faults_are_listed():
    said = refusal_of("Date,A,B\n" + "never,500,1\n" * 50)
    assert (len(said), said[-1]) == (11, "There may be more faults after these.")


def test_a_game_past_the_limit_ends_the_reading():
    rows = "2023-12-24,510\n" * MAX_GAMES
    assert refusal_of(f"Date,A\n{rows}2023-12-25,510\nnever,1") == [
        "A club can bring in 20000 old games at most."
    ]


def test_a_workbook_that_unpacks_to_much_is_refused_unread():
    file = BytesIO(FILES["workbook"])
    with ZipFile(file, "a", ZIP_DEFLATED) as archive:
        archive.writestr("xl/worksheets/sheet2.xml", b" " * (files.MAX_SHEETS_SIZE + 1))
    tracemalloc.start()
    said, peak = refusal_of(file.getvalue()), tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert said[0].startswith("That file holds too much.")
    assert peak < 5 * files.MB
