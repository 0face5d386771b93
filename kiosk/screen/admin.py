from typing import Any

from django import forms
from django.contrib import admin
from django.core.files.base import ContentFile
from django.core.files.uploadedfile import UploadedFile
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone

from building.admin.base import TrackedAdmin, local_time
from kiosk.screen.look import as_logo
from kiosk.screen.models import Look, Notice


class LogoInput(forms.ClearableFileInput):
    template_name = "screen/logo_input.html"  # Uploads have no address to link to.

    def is_initial(self, value: Any) -> bool:
        return bool(value) and not isinstance(value, UploadedFile)


class LookForm(forms.ModelForm[Look]):
    logo = forms.FileField(
        required=False,
        widget=LogoInput(attrs={"accept": "image/png,image/jpeg,image/webp,image/gif"}),
        help_text="PNG, JPEG, WebP or GIF. It stands beside the site's name, on a pale ground.",
    )
    colour = Look._meta.get_field("colour").formfield(widget=forms.ColorInput)

    def clean_logo(self) -> Any:
        logo = self.cleaned_data["logo"]
        return ContentFile(as_logo(logo), "logo.png") if isinstance(logo, UploadedFile) else logo


@admin.register(Look)
class LookAdmin(TrackedAdmin[Look]):
    form = LookForm
    fields = ("site", "colour", "logo")
    list_display = ("site", "colour")
    related = ("site",)


@admin.register(Notice)
class NoticeAdmin(TrackedAdmin[Notice]):
    fields = ("site", "kind", "message", "starts", "ends")
    radio_fields = {"kind": admin.VERTICAL}
    list_display = ("__str__", "sort", "is_showing", "shown_from", "shown_until", "site")
    list_filter = ("site",)
    actions = ("end_now",)
    related = ("site",)

    @admin.display(description="kind", ordering="kind")
    def sort(self, notice: Notice) -> str:
        return notice.kind.capitalize()

    @admin.display(description="on the screens", boolean=True)
    def is_showing(self, notice: Notice) -> bool:
        now = timezone.now()
        return notice.starts <= now and (notice.ends is None or now < notice.ends)

    @admin.display(description="from", ordering="starts")
    def shown_from(self, notice: Notice) -> str:
        return local_time(notice.starts, notice.site)

    @admin.display(description="until", ordering="ends")
    def shown_until(self, notice: Notice) -> str:
        return local_time(notice.ends, notice.site)

    @admin.action(description="End the selected notices now", permissions=["change"])
    def end_now(self, request: HttpRequest, queryset: QuerySet[Notice]) -> None:
        showing = list(filter(self.is_showing, queryset))
        for notice in showing:
            notice.ends = timezone.now()
            notice.save()
            self.log_change(request, notice, "Ended.")
        self.message_user(request, f"Notices taken off the screens: {len(showing)}.")
