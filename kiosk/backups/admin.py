"""The page on which an administrator downloads a backup."""

import io
from datetime import timedelta
from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, path
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_POST

from kiosk.backups import automatic
from kiosk.backups.errors import BackupError, explained
from kiosk.backups.making import write_backup
from kiosk.backups.models import Download

OVERDUE_AFTER = timedelta(days=2)


@admin.register(Download)
class DownloadAdmin(admin.ModelAdmin[Download]):
    list_display = ("moment", "username", "file_name")
    list_display_links = None
    actions = None

    def has_module_permission(self, request: HttpRequest) -> bool:
        return self.has_view_permission(request)

    def has_view_permission(self, request: HttpRequest, obj: Download | None = None) -> bool:
        return request.user.is_active and request.user.is_superuser

    def has_add_permission(self, request: HttpRequest, obj: Download | None = None) -> bool:
        return False

    has_change_permission = has_delete_permission = has_add_permission

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(require_POST(self.download))
        return [path("file/", view, name="backups_file"), *super().get_urls()]

    def changelist_view(
        self, request: HttpRequest, extra_context: dict[str, Any] | None = None
    ) -> HttpResponse:
        context = {
            "title": "Backups",
            "kept": automatic.kept(*automatic.Occasion),
            "is_overdue": not automatic.has_one_from_the_last(OVERDUE_AFTER),
        }
        return super().changelist_view(request, context)

    def download(self, request: HttpRequest) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        try:
            with explained("The backup could not be made"):
                name, content = _kept(name) if (name := request.POST.get("kept")) else _fresh()
                Download.objects.create(username=request.user.get_username(), file_name=name)
        except BackupError as error:
            self.message_user(request, str(error), messages.ERROR)
            return redirect("admin:backups_download_changelist")
        headers = {"Content-Disposition": content_disposition_header(True, name)}
        return HttpResponse(content, content_type="application/zip", headers=headers)


def _fresh() -> tuple[str, bytes]:
    output = io.BytesIO()
    write_backup(output)
    return f"foyer-{timezone.now().strftime(automatic.STAMP)}.zip", output.getvalue()


def _kept(name: str) -> tuple[str, bytes]:
    for one in automatic.kept(*automatic.Occasion):
        if one.file.name == name:
            return name, one.file.read_bytes()
    raise BackupError("That backup is no longer kept.")
