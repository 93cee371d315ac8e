"""Small pieces of markup that replace their namesakes on an open page."""

from django.utils.html import format_html
from django.utils.safestring import SafeString

from accounts.models import Site


def render_notice(text: str, level: str) -> SafeString:
    markup = '<div id="notices" hx-swap-oob="innerHTML"><p class="{}">{}</p></div>'
    return format_html(markup, level, text)


def render_banner(site: Site) -> SafeString:
    # Patched, or a screen reader would read it again after every poll.
    return format_html('<p id="banner" role="status" hx-swap-oob="patch">{}</p>', site.banner)
