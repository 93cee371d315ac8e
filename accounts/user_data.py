"""The rules of `user_rules` for this app's models, and for allauth's and the admin's."""

from allauth.account.models import EmailAddress
from allauth.mfa.models import Authenticator
from django.contrib.admin.models import LogEntry
from django.db.models import F
from django.utils.translation import gettext as _
from django.utils.translation import ngettext_lazy

from . import bans, moderation, names, signals
from .models import Browser, Measure, Relation, Sanction, User
from .user_rules import (
    UserRows,
    add,
    counted,
    move,
    move_unless_duplicate,
    not_exported,
    on_delete,
    values,
)


def _move_relations(rows: UserRows, heir: User) -> None:
    move_unless_duplicate(rows, heir)
    heir.relations.filter(other=heir).delete()


def _export_relations(rows: UserRows) -> dict[str, object]:
    return {"relations": list(rows.found.order_by("pk").values("kind", name=F("other__name")))}


def _move_browsers(rows: UserRows, heir: User) -> None:
    """The guest's browsers go on as a guest heir. In each, an account must first sign in."""
    if not heir.is_guest:
        rows.found.update(session=None)
    for kept in heir.browsers.filter(key__in=rows.found.values("key")):
        signals.browsers_merging.send(Browser, old=rows.found.get(key=kept.key), kept=kept)
    move_unless_duplicate(rows, heir)


def _move_sign_ups(rows: UserRows, heir: User) -> None:
    if heir.is_guest:
        move(rows, heir)


def _leave_sanctions_to_sign_up(rows: UserRows) -> None:
    """Or a guest could shed them by deleting themselves before confirming the address."""
    for account in rows.found:
        moderation.pass_on(rows.user, account)


def _why_not_take_from_sign_up(rows: UserRows, heir: User) -> str:
    if heir.is_guest or not rows.found.exclude(pk=heir.pk).exists():
        return ""
    return _("%(name)s has signed up for an account of their own.") % {"name": rows.user}


def _describe_sanctions(rows: UserRows) -> list[str]:
    guest = rows.user
    in_force = {
        _("A ban or a suspension"): guest.is_barred,
        _("Muted in the chat"): guest.is_muted,
        _("Hidden from the leaderboards"): guest.unlisted,
        _("A moderator's warning"): rows.found.filter(kind=Measure.WARN).exists(),
    }
    return [text for text, holds in in_force.items() if holds]


def _anonymise_sanctions(rows: UserRows) -> None:
    bans.keep_address_out(rows.user)
    own_names = moderation.all_names(rows.user)
    for sanction in rows.found:
        sanction.reason, sanction.former_name = names.strike_out(own_names, sanction.reason), ""
        sanction.save(update_fields=["reason", "former_name"])


add(
    Relation,
    "user",
    merge=_move_relations,
    export=_export_relations,
    erase=on_delete,
    describe=counted(ngettext_lazy("%d friend, mute or block", "%d friends, mutes and blocks")),
)
# Nobody is told how others regard them.
add(Relation, "other", merge=_move_relations, export=not_exported, erase=on_delete)
add(
    Browser,
    "user",
    merge=_move_browsers,
    export=values("browsers", "user_agent", "seen_at"),
    erase=on_delete,
)
add(
    User,
    "former_guest",
    merge=_move_sign_ups,
    export=not_exported,  # the account exports itself
    erase=_leave_sanctions_to_sign_up,
    why_not_merge=_why_not_take_from_sign_up,
)
add(
    Sanction,
    "user",
    merge=lambda rows, heir: moderation.pass_on(rows.user, heir),
    export=values("sanctions", "kind", "reason", "until", "former_name", "made_at"),
    erase=_anonymise_sanctions,
    describe=_describe_sanctions,
)
add(Sanction, "by", merge=move, export=values("measures", "kind", "made_at"), erase=on_delete)
add(
    LogEntry,
    "user",
    merge=move,
    export=values("admin_actions", "action_time", "content_type__model"),
    erase=on_delete,
)

# A guest has no address and no rights, and must never bring any.
add(
    EmailAddress,
    "user",
    merge=on_delete,
    export=values("addresses", "email", "verified"),
    erase=on_delete,
)
add(
    Authenticator,
    "user",
    merge=on_delete,
    export=values("passkeys", "data__name", "created_at", "last_used_at"),
    erase=on_delete,
)
add(
    User.groups.through,
    "user",
    merge=on_delete,
    export=values("groups", "group__name"),
    erase=on_delete,
)
add(
    User.user_permissions.through,
    "user",
    merge=on_delete,
    export=values("permissions", "permission__codename"),
    erase=on_delete,
)
