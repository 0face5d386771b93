"""The link that makes the first staff account, so that there is no default password."""

from datetime import timedelta

from django.contrib.auth import login
from django.contrib.auth.forms import UserCreationForm
from django.contrib.auth.models import User
from django.core.signing import BadSignature, TimestampSigner
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache

SALT = "kiosk.first-account"
LIFETIME = timedelta(days=1)


def first_account_path() -> str | None:
    """The link's path, or None once there is a staff account."""
    if _has_staff():
        return None
    return reverse("first-account", query={"key": TimestampSigner(salt=SALT).sign("staff")})


@never_cache
@transaction.atomic
def first_account(request: HttpRequest) -> HttpResponse:
    if _has_staff() or not _is_genuine(request.GET.get("key", "")):
        return render(request, "kiosk/first_account.html", status=403)
    form: UserCreationForm[User] = UserCreationForm(request.POST or None)
    if not form.is_valid():
        return render(request, "kiosk/first_account.html", {"form": form})
    form.instance.is_staff = form.instance.is_superuser = True
    login(request, form.save(), "django.contrib.auth.backends.ModelBackend")
    return redirect("admin:index")


def _has_staff() -> bool:
    return User.objects.filter(is_staff=True).exists()


def _is_genuine(key: str) -> bool:
    try:
        TimestampSigner(salt=SALT).unsign(key, max_age=LIFETIME)
    except BadSignature:
        return False
    return True
