import secrets

from django import template
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString

from games.common.markup import render_partial

register = template.Library()

register.simple_tag(render_partial, name="render_partial")


@register.simple_tag
def socket_url(name: str, *args: str) -> str:
    """Like `{% url %}`, for the routes in games/routing.py."""
    return reverse(name, urlconf="games.routing", args=args)


@register.simple_tag
def form_key() -> SafeString:
    """For a form that creates a table. See games/lobby/once.py."""
    return format_html('<input type="hidden" name="form_key" value="{}">', secrets.token_hex(8))
