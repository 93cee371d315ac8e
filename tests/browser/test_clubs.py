import re

import pytest
from playwright.sync_api import expect

from games.clubs import playing, services
from games.evenings import services as evenings
from games.evenings.access import screen_key
from games.models import Club, Evening, Table
from tests import clubs

from .person import DESKTOP, PHONE

PROJECTOR = (1920, 1080)
AT_A_TABLE = re.compile("/t/|/score-sheet/")


def table_of(person):
    expect(person("#table")).to_have_attribute("data-status", "playing")
    return Table.objects.get(code=person.page.url.split("/")[-2])


def play_the_last_turn(people, head_start=0):
    """The cards are arranged so that whoever has seat 1 goes out. Returns that person."""
    clubs.deal_last_turn(table_of(people[0]), scores=(head_start,) + (0,) * (len(people) - 1))
    first = next(person for person in people if person.state["seat"] == "1")
    first.page.reload()
    first.wait_for_socket()
    first.move(first("#stock.lit, #draw").first)
    first.choose(["2H", "3H", "4H"])
    first.move(first("#lay"))
    first.choose(["9C"])
    first.move(first("#discard"))
    for person in people:
        expect(person("#table")).to_have_attribute("data-status", "finished")
    return first


def write_down(keeper, *scores):
    for number, score in enumerate(scores, start=1):
        keeper(f"[name=score{number}]").fill(str(score))
    keeper("#save").click()
    expect(keeper("#standing.won")).to_be_visible()


def join(visit, link, name, **options):
    person = visit(link, **options)
    person("[name=name]").fill(name)
    person("#join").dblclick(delay=5)
    expect(person("#club-header")).to_be_visible()
    return person


def unfold(person, selector):
    person(f"{selector} > summary").click()


def rows(person, table):
    return [" ".join(row.split()) for row in person(f"{table} tbody tr").all_inner_texts()]


@pytest.mark.slow
def test_a_family_plays_three_sundays_with_changing_company(visit):
    eva = visit("/")
    eva.link("Start a club, with its own league").click()
    eva.shoot("clubs", whole=True)
    eva.page.get_by_label("The club's name").fill("Familjen Berg")
    eva.page.get_by_label("Your name").fill("Eva")
    eva.button("Start the club").click()
    link = eva("#link").input_value()
    eva.shoot("club-new", whole=True)

    # The first Sunday, three play online.
    nils, karin = join(visit, link, "Nils", locale="sv-SE"), join(visit, link, "Karin")
    expect(eva("#here bdi")).to_have_text(["Eva", "Karin", "Nils"])
    for person in (eva, nils):
        person("#play-now").click()
    expect(karin("#at-open-table")).to_have_text("At the open table: Eva, Nils")
    karin("#play-now").click()
    expect(nils("#seat-list")).to_contain_text("Karin")
    nils.shoot("club-waiting-sv")
    eva.shoot("club-waiting-en")
    nils("#start").click()
    play_the_last_turn([eva, nils, karin], head_start=495)
    nils.shoot("club-finished-sv")
    for person in (eva, nils, karin):
        person("#to-club").click()
    assert rows(eva, "#league") == ["1 Eva 1 1 62.5", "2 Nils 1 0 50.0", "3 Karin 1 0 37.5"]

    # The second is with real cards, with Farmor and without Karin, who follows it from afar.
    eva.link("Members").click()
    eva("#new-member").fill("Farmor")
    eva.button("Add").click()
    nils.link("Spela med riktiga kort").click()
    for name in ("Eva", "Farmor"):
        nils.page.get_by_label(name).check()
    nils.button("Starta protokollet").click()
    nils("#to-club").click()
    nils.link("Tillbaka till ditt parti").click()
    expect(karin("#running")).to_contain_text("Eva, Farmor, Nils")
    nils.shoot("club-paper-sv", whole=True)
    write_down(nils, 310, 505, 120)
    expect(karin("#league tbody tr").first).to_contain_text("Farmor")
    expect(karin("#running")).to_have_count(0)

    # By the third, Nils has a new phone, and plays a cousin.
    eva.link("Nils").click()
    new_phone = visit(eva("#link").input_value())
    new_phone.button("I am Nils").click()
    nils.page.reload()
    expect(nils("h1")).to_have_text("Bara för medlemmar")
    cousin = join(visit, link, "Jonas")
    for person in (new_phone, cousin):
        person("#play-now").click()
    cousin("#start").click()
    play_the_last_turn([new_phone, cousin], head_start=495)

    expect(karin("#league tbody tr")).to_have_count(5)
    assert rows(karin, "#league") == [
        *("1 Farmor 1 1 62.5", "2 Eva 2 1 60.0", "3 Nils 3 1 50.0"),
        *("4 Karin 1 0 37.5", "4 Jonas 1 0 37.5"),
    ]
    eva.page.goto("/")
    expect(eva.link("Familjen Berg")).to_be_visible()
    eva.shoot("home-with-a-club", whole=True)
    karin.link("Nils").click()
    assert rows(karin, "#head-to-head")[0] == "Eva 0 0 2"
    karin.link("History").click()
    with karin.page.expect_download() as download:
        karin.link("As CSV, for programs").click()
    assert download.value.path().read_text().count("\n") == 1 + 3 + 3 + 2
    karin.link("Replay").click()
    expect(karin("#table")).to_contain_text("Jonas")


def play_a_round(people):
    """Every phone goes to its table by itself. Returns the tables that play online."""
    tables = {}
    for person in people:
        person.page.wait_for_url(AT_A_TABLE)
        tables.setdefault(person.page.url, []).append(person)
    (with_cards,) = [tables.pop(url) for url in list(tables) if "score-sheet" in url]
    with_cards[0].shoot("evening-sheet", whole=True)
    with_cards[0]("#keep").click()
    write_down(with_cards[0], *[95, 60, 20, -15][: len(with_cards) + 1])
    expect(with_cards[1]("#standing.won")).to_be_visible()
    return list(tables.values())


@pytest.mark.slow
def test_an_evening_of_thirteen_with_a_latecomer_a_drop_out_and_real_cards(visit, anna):
    club = clubs.club_of(anna, "Farmor", name="PRO Solrosen")[0].club
    organiser = visit(club, anna)
    organiser.link("Hold a tournament").click()
    organiser.page.get_by_label("The tournament's name").fill("Julcupen")
    organiser("[name=rounds][value='2']").check()
    organiser("[name=deals][value='1']").check()
    organiser.button("Open the check-in").click()
    link = organiser("#link").input_value()
    screen = visit(organiser("#to-screen").get_attribute("href"), size=PROJECTOR, locale="sv-SE")

    unfold(organiser, "#ticking")
    for name in ("Anna", "Farmor"):
        organiser.page.get_by_label(name).check()
    phones = {name: join(visit, link, name) for name in clubs.NAMES[:10]}
    organiser("#tick-in").click()
    expect(screen("#screen-list li")).to_have_count(12)
    organiser("#seat-round").click()

    *online, slow = play_a_round([organiser, *phones.values()])
    table_of(slow[0])
    slow[0].shoot("evening-playing")
    play_the_last_turn(online[0]).shoot("evening-summary")
    expect(screen("#stage")).to_contain_text("1 bord spelar")
    latecomer = join(visit, link, "Lasse")
    expect(latecomer("#own-state")).to_contain_text("You are checked in")
    play_the_last_turn(slow)
    expect(screen("#stage")).to_contain_text("Alla bord är klara")

    leaver = phones.pop("Greta")
    leaver.link("See the standings").click()
    unfold(leaver, "#leaving")
    leaver("#drop-out").click()
    expect(screen("#screen-list .gone")).to_contain_text("Greta")
    organiser.link("See the standings").click()
    people = [organiser, latecomer, *phones.values()]
    first_round = {person: person.page.url for person in people}
    organiser("#seat-round").click()
    for person in people:
        expect(person.page).not_to_have_url(first_round[person])
    for table in play_a_round(people):
        play_the_last_turn(table)

    expect(screen("#podium")).to_be_visible()
    expect(leaver("#podium")).to_be_visible()
    expect(leaver("#invite")).to_be_hidden()
    leaver.shoot("evening-podium", whole=True)
    standings = rows(leaver, "#standings")
    assert len(standings) == 13
    assert sum(int(row.split()[-1]) for row in standings) == 2 * 12 * 6
    expect(screen("#podium [data-step='1']")).to_contain_text(standings[0].split()[1])
    assert Evening.objects.get().finished_at


@pytest.mark.sweep
def test_every_page_of_a_club_is_accessible_and_fits(visit, anna):
    everyone = clubs.club_of(anna, *clubs.guests(9), "Farmor", name="Pensionärerna på Solrosen")
    organiser, bo, cilla = everyone[:3]
    services.start_season(organiser, "Hösten")
    for number in range(4):
        clubs.on_paper({everyone[number]: 510, everyone[number + 1]: 245, everyone[-1]: -15})
    services.start_season(organiser, "Våren")
    clubs.on_paper({bo: 530, cilla: 420, organiser: 385})
    evening = clubs.evening_of(organiser, everyone[1:-1], real_cards=True)
    for game in evening.games.all():
        clubs.write_down(game)
    evenings.change_evening(organiser, evening.pk, real_cards=False)
    evenings.seat_round(organiser, evening.pk, 2)
    pages = ["", "league/", "history/", "records/", "members/", f"members/{bo.pk}/", "settings/"]
    pages += ["sheet/", "evenings/new/", f"evenings/{evening.pk}/"]
    home, found = Club.objects.get().get_absolute_url(), []

    def check(person, path, name):
        assert person.page.goto(path).status == 200, path
        person.shoot(f"club-{name}-{language}", [PHONE, DESKTOP], whole=True)
        person("main details").evaluate_all("all => all.forEach((one) => (one.open = true))")
        assert person.page.evaluate("document.documentElement.scrollWidth") <= 360, path
        if language == "sv":
            found.extend(f"{path} {violation}" for violation in person.violations())

    for language in ("sv", "en"):
        me, stranger = (
            visit("/rules/", user, (360, 640), locale=language) for user in (anna, None)
        )
        for page in pages:
            check(me, home + page, re.sub(r"\d+", "one", page).replace("/", "") or "home")
        me.page.emulate_media(media="print")
        expect(me("#organising")).to_be_hidden()
        me.shoot(f"club-print-{language}", [(794, 1123)], whole=True)
        check(stranger, evening.get_absolute_url(), "join")
        check(stranger, f"/clubs/place/{bo.key}/", "place")
    assert found == []


@pytest.mark.slow
def test_the_projector_shows_every_name_at_any_size_of_evening(visit, anna):
    screens = {
        language: visit("/rules/", size=PROJECTOR, locale=language) for language in ("sv", "en")
    }
    names = [f"{name} {letter}." for letter in "ABCDE" for name in clubs.NAMES]
    organiser, *everyone = clubs.club_of(anna, *names[:64], name="PRO Solrosen")
    is_hidden = """all => all.filter((name) => {
        const box = name.getBoundingClientRect();
        const isCut = name.scrollWidth > name.clientWidth;
        return isCut || box.bottom > innerHeight || box.right > innerWidth;
    }).map((name) => name.textContent)"""

    def check(evening, stage):
        for language, screen in screens.items():
            screen.page.goto(f"/screen/{evening.pk}/{screen_key(evening)}/")
            screen.shoot(f"screen-{players}-{stage}-{language}")
            expect(screen("#screen-list li")).to_have_count(players)
            assert screen("li > bdi").evaluate_all(is_hidden) == [], (players, stage)

    for players in (7, 15, 35, 64):
        evening = clubs.evening_of(organiser, everyone[:players], seated=False)
        check(evening, "check-in")
        evenings.seat_round(organiser, evening.pk, 1)
        check(evening, "seated")
        for game in evening.games.all()[1:]:
            clubs.write_down(game)
        check(evening, "playing")
        evenings.end_evening(organiser, evening.pk)
        check(evening, "podium")
    assert screens["sv"].violations() == []


def test_a_keeper_is_told_at_once_when_the_sheet_is_taken_over(visit, anna, bo):
    first, second = clubs.club_of(anna, bo)
    sheet = playing.start_sheet(first, [first.pk, second.pk])
    her, him = visit(sheet, anna), visit(sheet, bo)
    expect(him("#keeper")).to_have_text("Anna keeps the score.")
    her("#id_score1").fill("85")
    her("#id_score2").fill("60-25")
    him("#keep").click()
    expect(her("#keeper")).to_contain_text("Bo has taken over the sheet,")
    her("#save").click()
    expect(her("#take-back")).to_be_visible()
    expect(her("#id_score2")).to_have_value("60-25")
    expect(her("#keeper")).to_contain_text("Bo has taken over the sheet,")
    expect(her("#scores")).to_be_visible()
    her.shoot("sheet-taken-over")
    her("#take-back").click()
    expect(him("#keeper")).to_contain_text("Anna has taken over the sheet,")
    expect(him("#scores")).to_contain_text("+35")


def test_a_sheets_players_sit_in_the_order_that_they_are_ticked(visit, anna):
    club = clubs.club_of(anna, "Bo", "Cilla", "Farmor")[0].club
    me = visit(f"{club.get_absolute_url()}sheet/", anna)
    for name in ("Cilla", "Farmor", "Cilla", "Bo", "Cilla"):
        me.page.get_by_role("checkbox", name=name).click()
    me("[name=dealer]").select_option(label="Bo")
    me.shoot("sheet-seating")
    me.button("Start the score sheet").click()
    expect(me("main")).to_contain_text("Bo deals.")
    assert club.sheets.get().display_names == ["Bo", "Cilla", "Anna", "Farmor"]


@pytest.mark.parametrize("locale", ["sv-SE", pytest.param("en-GB", marks=pytest.mark.slow)])
def test_a_clubs_game_stops_at_bedtime_and_counts(visit, anna, bo, locale):
    own, _ = clubs.club_of(anna, bo)
    people = [visit(own.club, user, locale=locale) for user in (anna, bo)]
    for person in people:
        person("#play-now").click()
        person.wait_for_socket()
    people[0]("#start").click()
    table = table_of(people[0])
    people[0]("a[href='#menu']").click()
    people[0].shoot(f"last-{locale}-1")
    people[0]("#propose-last").click()
    expect(people[1]("#agree")).to_be_visible()
    people[1].shoot(f"last-{locale}-2")
    people[1]("#agree").click()
    expect(people[0]("#propose-last")).to_have_count(0)
    people[0].shoot(f"last-{locale}-3")
    play_the_last_turn(people)
    expect(people[1]("#cut-short")).to_be_visible()
    people[1].shoot(f"last-{locale}-4")
    assert own.club.games.get(table=table).counts
