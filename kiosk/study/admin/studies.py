"""Setting a study up."""

from typing import Any
from urllib.parse import urljoin

from django import forms
from django.conf import settings
from django.contrib import admin, messages
from django.db import models
from django.http import HttpRequest, HttpResponseRedirect
from django.urls import reverse
from django.utils.html import format_html, format_html_join

from building.admin.base import TrackedAdmin
from kiosk.desk.trial import Trial
from kiosk.study.drawing import Drawing
from kiosk.study.models import Participant, Prompt, Recording, Study
from nlu.experiment.extra import ExperimentError
from nlu.experiment.thesaurus import Thesaurus

MAX_DRAWN = 300


def _rule_field(study: Study) -> forms.ChoiceField:
    names = Trial(study.site_id).rule_names
    return forms.ChoiceField(choices=[("", "---------"), *((name, name) for name in names)])


class StudyForm(forms.ModelForm[Study]):
    draw = forms.IntegerField(
        label="Sentences to draw",
        required=False,
        min_value=0,
        max_value=MAX_DRAWN,
        help_text="On saving, adds this many sentences of the site's grammar, and as many again"
        " with a word replaced by a synonym.",
    )


class NewPrompts(admin.TabularInline[Prompt, Study]):
    """Only adds. A study's hundreds of prompts are more than one form can hold."""

    model = Prompt
    verbose_name_plural = "Add tasks and sentences"
    can_delete = False

    def get_queryset(self, request: HttpRequest) -> models.QuerySet[Prompt]:
        return Prompt.objects.none()

    def get_formset(self, request: HttpRequest, obj: Any = None, **kwargs: Any) -> Any:
        formset: Any = super().get_formset(request, obj, **kwargs)
        formset.form.base_fields["rule"] = _rule_field(obj)
        return formset


@admin.register(Study)
class StudyAdmin(TrackedAdmin[Study]):
    form = StudyForm
    list_display = ("name", "site", "is_open", "so_far")
    related = ("site",)
    formfield_overrides = {models.TextField: {"widget": forms.Textarea({"rows": 9, "cols": 80})}}

    def get_readonly_fields(self, request: HttpRequest, obj: Study | None = None) -> Any:
        return ("site", "link", "so_far") if obj else ()

    def get_inlines(self, request: HttpRequest, obj: Study | None = None) -> Any:
        """The rules to choose from depend on the site, so the study must be saved first."""
        return (NewPrompts,) if obj else ()

    def response_post_save_add(self, request: HttpRequest, obj: Study) -> HttpResponseRedirect:
        """On to its tasks and its link."""
        return HttpResponseRedirect(reverse("admin:study_study_change", args=[obj.pk]))

    def get_object(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        study: Any = super().get_object(request, *args, **kwargs)
        if study:
            study.address = urljoin(settings.PUBLIC_URL or request.build_absolute_uri(), study.path)
        return study

    @admin.display(description="Link to hand out")
    def link(self, study: Any) -> str:
        return format_html('<a href="{0}">{0}</a>', study.address)

    def so_far(self, study: Study) -> str:
        lookups: dict[Any, str] = {
            Prompt: "study__id__exact",
            Participant: "study__id__exact",
            Recording: "prompt__study__id__exact",
        }
        links = (
            (
                reverse(f"admin:study_{model._meta.model_name}_changelist", query={by: study.pk}),
                model._meta.verbose_name_plural.capitalize(),
                model.objects.filter(**{by: study.pk}).count(),
            )
            for model, by in lookups.items()
        )
        return format_html_join(" · ", '<a href="{}">{}: {}</a>', links)

    def save_related(self, request: HttpRequest, form: Any, *args: Any, **kwargs: Any) -> None:
        super().save_related(request, form, *args, **kwargs)
        if count := form.cleaned_data.get("draw"):
            self._draw(request, Drawing(form.instance), count)

    def _draw(self, request: HttpRequest, drawing: Drawing, count: int) -> None:
        added = drawing.add_grammar_sentences(count)
        try:
            added += drawing.add_feature_sentences(count, Thesaurus())
        except ExperimentError as error:
            messages.warning(request, f"No word could be replaced. {error}")
        messages.success(request, f"Sentences added: {added}. Delete any that make no sense.")


@admin.register(Prompt)
class PromptAdmin(TrackedAdmin[Prompt]):
    list_display = ("text", "kind", "rule", "study", "readers")
    list_filter = ("study", "kind")
    search_fields = ("text", "rule")
    readonly_fields = ("study",)
    related = ("study",)

    def get_queryset(self, request: HttpRequest) -> models.QuerySet[Prompt]:
        return super().get_queryset(request).annotate(read_by=models.Count("recordings"))

    def has_add_permission(self, request: HttpRequest) -> bool:
        """They are added on their study's page."""
        return False

    def get_form(self, request: HttpRequest, obj: Any = None, *args: Any, **kwargs: Any) -> Any:
        form = super().get_form(request, obj, *args, **kwargs)
        if obj and "rule" in form.base_fields:
            form.base_fields["rule"] = _rule_field(obj.study)
        return form

    @admin.display(ordering="read_by")
    def readers(self, prompt: Any) -> int:
        return int(prompt.read_by)
