"""The staff's page for grammars."""

from typing import Any

from django import forms
from django.contrib import admin
from django.db import models
from django.http import HttpRequest
from django.utils.html import format_html, format_html_join

from building.admin.base import SHORT_TEXT, TrackedAdmin
from kiosk.models import Grammar, RuleReply
from kiosk.rules import shipped_files

STARTING_TEXT = """#JSGF V1.0;
grammar local;

import <foyer.*>;
import <phrases.*>;

public <wifi> = what is the wifi password | how do i get on the guest network;
"""


class RuleReplyInline(admin.TabularInline[RuleReply, Grammar]):
    model = RuleReply
    extra = 1
    autocomplete_fields = ("place",)
    formfield_overrides = SHORT_TEXT


@admin.register(Grammar)
class GrammarAdmin(TrackedAdmin[Grammar]):
    list_display = ("name", "site", "in_use")
    related = ("site",)
    inlines = (RuleReplyInline,)
    readonly_fields = ("shipped_grammars",)
    formfield_overrides = {
        models.TextField: {
            "widget": forms.Textarea(attrs={"rows": 18, "cols": 100, "spellcheck": "false"})
        }
    }

    def get_changeform_initial_data(self, request: HttpRequest) -> dict[str, Any]:
        return {"text": STARTING_TEXT, **super().get_changeform_initial_data(request)}

    def shipped_grammars(self, _grammar: Grammar) -> str:
        texts = ((file.stem, file.read_text(encoding="utf-8")) for file in shipped_files())
        listing = "<details><summary>{}</summary><pre>{}</pre></details>"
        return format_html("{}", format_html_join("", listing, texts))
