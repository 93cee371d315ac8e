from django import template
from django.urls import reverse

from games.common.markup import render_partial

register = template.Library()

register.simple_tag(render_partial, name="render_partial")


@register.simple_tag
def socket_url(name: str, *args: str) -> str:
    """Like `{% url %}`, for the routes in games/routing.py."""
    return reverse(name, urlconf="games.routing", args=args)
