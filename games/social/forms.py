from django import forms
from django.utils.translation import gettext_lazy

from .reports import MAX_NOTE_LENGTH


class FeedbackForm(forms.Form):
    text = forms.CharField(
        label=gettext_lazy("What would you like to tell us?"),
        max_length=MAX_NOTE_LENGTH,
        widget=forms.Textarea({"rows": 6}),
    )
    table = forms.SlugField(required=False, widget=forms.HiddenInput)
