import secrets

from django import template
from django.template.defaulttags import CsrfTokenNode
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString

from games.common import times
from games.common.markup import as_name
from games.pages import repeated_forms
from games.pages.public import NAMESPACE, PUBLIC_PAGES
from games.sockets.upgrades import static_version

register = template.Library()


@register.simple_tag
def socket_url(name: str, *args: str) -> str:
    """Like `{% url %}`, for the routes in games/routing.py."""
    return reverse(name, urlconf="games.routing", args=args, query={"scripts": static_version()})


@register.simple_tag(takes_context=True)
def csrf_token(context: template.Context) -> SafeString:
    """Django's tag, with a key by which the form is known if it is sent again.

    It replaces Django's so that the admin's and allauth's forms get the key too.
    """
    field = '{}<input type="hidden" name="{}" value="{}">'
    token = CsrfTokenNode().render(context)
    return format_html(field, token, repeated_forms.FIELD, secrets.token_hex(16))


@register.simple_tag(takes_context=True)
def page_url(context: template.Context, name: str) -> str:
    """Like `{% url %}`, but a page under /sv/ or /en/ links to public pages in its language."""
    route = getattr(context.get("request"), "resolver_match", None)
    keeps_language = route and route.namespace == NAMESPACE and name in PUBLIC_PAGES
    return reverse(f"{NAMESPACE}:{name}" if keeps_language else name)


@register.inclusion_tag("common/nav_link.html", takes_context=True)
def nav_link(
    context: template.Context, name: str, label: str, css_class: str = ""
) -> dict[str, object]:
    route = getattr(context.get("request"), "resolver_match", None)
    is_current = route and route.url_name == name
    return {
        "url": page_url(context, name),
        "label": label,
        "css_class": css_class,
        "is_current": is_current,
    }


register.filter(as_name)
for write_time in (
    times.when,
    times.on_day,
    times.at_time,
    times.day_and_time,
    times.weekday_and_time,
):
    register.filter(write_time)
