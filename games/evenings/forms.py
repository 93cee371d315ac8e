from django import forms
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from games.clubs.forms import TitleField
from games.common.lengths import DEALS
from games.lobby.forms import number_choice
from games.models import Clock, Evening

from .services import ROUNDS


class EveningForm(forms.Form):
    name = TitleField(label=_("The tournament's name"))
    rounds = number_choice(pgettext_lazy("evening", "Rounds"), ROUNDS, Evening().rounds)
    deals = number_choice(
        _("Deals in each round"),
        DEALS,
        Evening().deals,
        help_text=_("Allow about ten minutes for each deal."),
    )
    real_cards = forms.TypedChoiceField(
        label=_("The tables play"),
        choices=[(False, _("Online")), (True, _("With real cards"))],
        coerce=lambda value: value == "True",
        initial=False,
        empty_value=False,  # type: ignore[arg-type]
        required=False,
        widget=forms.RadioSelect,
        help_text=_(
            "You can change this for each table. One where someone has no phone gets cards."
        ),
    )
    clock = number_choice(
        _("Seconds for a turn, online"),
        map(int, (Clock.QUICK, Clock.STEADY, Clock.SLOW)),
        Evening().clock,
    )
