from django import forms
from django.utils.translation import gettext_lazy


class StudyForm(forms.Form):
    record = forms.CharField(
        label=gettext_lazy("Paste a game record"),
        required=False,
        strip=False,  # or the lines would be counted wrongly
        widget=forms.Textarea({"rows": 10, "spellcheck": "false", "wrap": "off"}),
    )
    file = forms.FileField(
        label=gettext_lazy("Or choose a file"), required=False, allow_empty_file=True
    )
