"""The form for a calendar, which is either an address or a file."""

from typing import Any

from django import forms

from building.timetable import limits
from building.timetable.errors import CalendarError
from building.timetable.models import Feed
from building.timetable.refresh import read_for


class FeedForm(forms.ModelForm[Feed]):
    file = forms.FileField(
        label="Or a file",
        required=False,
        widget=forms.FileInput(attrs={"accept": ".ics,text/calendar"}),
        help_text=f"An .ics file of up to {limits.MEGABYTES} MB. It replaces the last one.",
    )

    class Meta:
        model = Feed
        fields = ("site", "name", "url", "file", "place", "rooms_only")

    def clean(self) -> dict[str, Any]:
        super().clean()
        if self.errors:
            return self.cleaned_data
        url, file = self.cleaned_data["url"], self.cleaned_data["file"]
        if url and file:
            raise forms.ValidationError("Give an address or a file, not both.")
        if url:
            self.instance.public_copy = ""
        elif file:
            self.instance.public_copy = self._public_copy(file)
        elif not self.instance.public_copy:
            raise forms.ValidationError("Give an address or choose a file.")
        return self.cleaned_data

    def _public_copy(self, file: Any) -> str:
        if file.size > limits.BYTES:
            raise forms.ValidationError({"file": limits.TOO_LARGE})
        try:
            return read_for(self.cleaned_data["site"], file.read()).public_copy
        except CalendarError as error:
            raise forms.ValidationError({"file": str(error)}) from None
