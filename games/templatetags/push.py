from typing import Any

from django import template
from django.db.models import Q

from accounts import browsers
from games.models import Subscription
from games.push.keys import site_key
from games.push.outbox import wishes_of

register = template.Library()


@register.inclusion_tag("push/switch.html", takes_context=True)
def push_switch(context: template.Context, offer: str = "") -> dict[str, Any]:
    """Render what turns notices on in this browser: as an `offer` in those words, or in full."""
    request, player = context["request"], context["player"]
    here = Q(browser__key=browsers.key_of(request))
    own = Q(browser__user=player, browser__session__isnull=False)
    rows = Subscription.objects.filter(here | own).annotate(is_here=here, is_own=own)
    found = list(rows.values_list("is_here", "is_own", "endpoint"))
    endpoint = next((endpoint for is_here, is_own, endpoint in found if is_here and is_own), "")
    return {
        "offer": offer,
        "public_key": site_key().public,
        "endpoint": endpoint,
        "has_any": any(is_own for _, is_own, _endpoint in found),
        "is_known": any(is_here for is_here, *_ in found),
        "time_zone": wishes_of(player.pk).time_zone if endpoint else "",
        "player": player,
        "csrf_token": context["csrf_token"],
    }
