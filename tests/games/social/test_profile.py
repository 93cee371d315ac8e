from tests.factories import client_of, won_against


def test_a_profile_has_statistics_and_keeps_the_tables_links_to_its_owner(anna, client):
    table = won_against(anna, ["expert"])
    page = client.get("/players/ANNA/")
    assert (page.context["level"], page.context["statistics"][0][2]) == (3, 15)
    assert table.code not in page.text
    assert table.code in client_of(anna).get("/players/Anna/").text
