"""The editor's form, and what its script asks about a draft."""

import hashlib
from typing import Any

from django import forms

from building.models import Site
from kiosk.desk.editor import draft
from kiosk.dialogue.turn import StaffReply
from kiosk.models import Grammar
from nlu.cascade import MAX_REQUEST_CHARACTERS
from nlu.grammar.tree import GrammarError
from nlu.speech.audio import HIGHEST_RATE, LOWEST_RATE

EDITED = ("site", "in_use", "text")


class ReplyRow(forms.Form):
    rule = forms.CharField()
    text = forms.CharField(required=False)
    place = forms.IntegerField(required=False)


def replies_in(posted: Any) -> dict[str, StaffReply]:
    """The replies as they stand under the editor, saved or not."""
    rows = forms.formset_factory(ReplyRow, can_delete=True)(posted, prefix="replies")
    given = (row.cleaned_data for row in rows if row.has_changed() and row.is_valid())
    return {
        one["rule"]: StaffReply(one["text"], one["place"]) for one in given if not one["DELETE"]
    }


class GrammarForm(forms.ModelForm[Grammar]):
    """Side effects stop the first save. Saving the same text again accepts them."""

    accepted = forms.CharField(required=False, widget=forms.HiddenInput)
    warnings: list[str] = []

    class Meta:
        model = Grammar
        fields = EDITED
        widgets = {"text": forms.Textarea({"rows": 16, "spellcheck": "false", "wrap": "off"})}

    def clean(self) -> dict[str, Any] | None:
        if self.errors:
            return super().clean()
        chosen = {name: self.cleaned_data[name] for name in EDITED}
        grammar = Grammar(pk=self.instance.pk, **chosen)
        try:
            with draft.previewing(grammar, replies_in(self.data)) as trial:
                self.warnings = draft.side_effects(trial)
        except GrammarError:  # The model reports this, at the text.
            return super().clean()
        digest = hashlib.sha256(repr([chosen, self.warnings]).encode()).hexdigest()
        if self.warnings and self.cleaned_data["accepted"] != digest:
            self.data = {**dict(self.data.items()), "accepted": digest}
            raise forms.ValidationError("Not saved yet. Read the warnings, then save again.")
        return super().clean()


class DraftForm(forms.Form):
    grammar = forms.IntegerField(required=False, min_value=1, max_value=2**62)
    site = forms.ModelChoiceField(Site.objects.all(), error_messages={"required": "Choose a site."})
    text = forms.CharField(required=False, strip=False)
    in_use = forms.BooleanField(required=False)
    request = forms.CharField(required=False, max_length=MAX_REQUEST_CHARACTERS)
    sound = forms.FileField(required=False, allow_empty_file=True)
    """16-bit mono PCM, at `rate`."""
    rate = forms.IntegerField(required=False, min_value=LOWEST_RATE, max_value=HIGHEST_RATE)

    def draft(self) -> Grammar:
        if not self.is_valid():
            raise forms.ValidationError([str(one[0]) for one in self.errors.values()])
        given = self.cleaned_data
        return Grammar(
            pk=given["grammar"], site=given["site"], text=given["text"], in_use=given["in_use"]
        )
