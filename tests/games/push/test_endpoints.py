"""The guard on a subscription's address. Nothing here connects to anything."""

import pytest

from games.push.endpoints import service_of


@pytest.mark.parametrize(
    ("endpoint", "service"),
    [
        ("https://fcm.googleapis.com/fcm/send/dT4:APA91b-x_y", "fcm.googleapis.com"),
        ("https://fcm.googleapis.com:443/wp/abc", "fcm.googleapis.com"),
        ("https://web.push.apple.com/QGuQyavXutnMH", "web.push.apple.com"),
        (
            "https://updates.push.services.mozilla.com/wpush/v2/gA",
            "updates.push.services.mozilla.com",
        ),
        ("https://wns2-am3p.notify.windows.com/w/?token=BQ%2bY%3d", "wns2-am3p.notify.windows.com"),
    ],
)
def test_the_known_services_are_allowed(endpoint, service):
    assert service_of(endpoint) == service


@pytest.mark.parametrize(
    "endpoint",
    [
        "",
        "http://fcm.googleapis.com/wp/a",
        "//fcm.googleapis.com/wp/a",
        "https://fcm.googleapis.com",
        "https://fcm.googleapis.com:8443/wp/a",
        "https://storage.googleapis.com/wp/a",
        "https://x.fcm.googleapis.com/wp/a",
        "https://fcm.googleapis.com.example.org/wp/a",
        "https://notpush.apple.com/a",
        "https://fcm.googleapis.com@example.org/a",
        "https://name@fcm.googleapis.com/a",
        "https://example.org\\.push.apple.com/a",
        "https://example.org#.push.apple.com/a",
        "https://example.org?.push.apple.com/a",
        "https://example.org/.push.apple.com/a",
        "https://web.push.apple.com./a",
        "https://ｆcm.googleapis.com/wp/a",
        " https://fcm.googleapis.com/wp/a",
        "https://fcm.googleapis.com/wp/a\n",
        "https://fcm.googleapis.com/wp/a\r\nHost: example.org",
        "https://localhost/a",
        "https://127.0.0.1/a",
        "https://[::1]/a",
        "https://192.168.0.1/a",
        "https://fcm.googleapis.com/" + "a" * 2000,
    ],
)
def test_all_else_is_refused(endpoint):
    assert service_of(endpoint) == ""


def test_a_setting_adds_names_and_ports_but_never_plain_http():
    more = ["push.example.org:8443", ".example.net"]
    allowed = ["https://push.example.org:8443/a", "https://a.b.example.net/a"]
    refused = ["https://push.example.org/a", "http://a.example.net/a", "https://example.net:1/a"]
    assert [bool(service_of(url, more)) for url in allowed + refused] == [1, 1, 0, 0, 0]
