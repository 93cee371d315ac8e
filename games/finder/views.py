"""The questions and their result. All that they know is in the address, so Back and links work."""

from itertools import takewhile
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import urlencode
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.guests import get_or_create_player, get_player
from accounts.links import link_for_others
from games.common import rule_labels
from games.common.error_messages import error_message
from games.common.forms import clean_line, require_safe_or_post
from games.lobby import saved_rules
from games.lobby.forms import MAX_RULES_NAME, RulesForm, linked_rules, rule_fields
from games.rummy import Rules, Unreadable

from .questions import NONE, UNKNOWN, questions_for, rules_for


class SavingForm(RulesForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["save_as"].required = True
        self.fields["save_as"].label = _("Give your rules a name")

    def clean_seating(self) -> None:
        """Allow any rules, as they are for no table yet."""


@require_safe
def ask(request: HttpRequest) -> HttpResponse:
    answers = dict(request.GET.lists())
    questions = questions_for(answers)
    done = list(takewhile(lambda each: each.accepts(answers.get(each.key, [])), questions))
    if len(done) == len(questions):
        return redirect(_url_of(rules_for(answers)))
    given = {each.key: answers[each.key] for each in done}
    context = {
        "question": questions[len(done)],
        "number": len(done) + 1,
        "count": len(questions),
        "given": given,
        "back": urlencode([*given.items()][:-1], doseq=True),
        "unknown": UNKNOWN,
        "none": NONE,
    }
    return render(request, "finder/question.html", context)


@require_safe_or_post
@never_cache
def rule_set(request: HttpRequest) -> HttpResponse:
    try:
        rules = linked_rules(request.GET)
    except Unreadable as error:
        messages.error(request, error_message(error))
        rules = None
    if rules is None:
        return redirect("find-rules")
    name, player = clean_line(request.GET.get("name", ""))[:MAX_RULES_NAME], get_player(request)
    posted = request.POST.dict() | rule_fields(rules) if request.method == "POST" else None
    form = SavingForm(posted, initial={"save_as": name})
    if form.is_valid() and form.check_saving(saved_rules.load(player)):
        if saved_as := form.cleaned_data["save_as"]:
            saved_rules.save(get_or_create_player(request), rules, saved_as)
            done = _("Saved as “%(name)s”. You can pick them when you start a game.")
            messages.success(request, done % {"name": saved_as})
        return redirect(_url_of(rules, saved_as or name))
    preset, house_rules = rule_labels.PRESETS[rules.preset], rule_labels.house_rules(rules)
    places = player.memberships.active().filter(is_organiser=True) if player else None
    context = {
        "rules": rules,
        "name": name or (_("Our rules") if house_rules else preset.name),
        "preset": preset,
        "house_rules": house_rules,
        "form": form,
        "query": urlencode(rule_fields(rules)),
        "link": link_for_others(request, _url_of(rules, name)),
        "places": places.select_related("club") if places is not None else (),
    }
    status = 400 if form.errors or form.saving_question else 200
    return render(request, "finder/rule_set.html", context, status=status)


def _url_of(rules: Rules, name: str = "") -> str:
    return reverse("rule-set", query=rule_fields(rules) | ({"name": name} if name else {}))
