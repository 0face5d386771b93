"""What staff change about the conversation."""

from typing import Any

from django.core.exceptions import ValidationError
from django.db import models

from building.models import Place, Site, Tracked
from building.revisions import Subject
from kiosk.rules import combined_rules
from nlu.grammar.parser import parse
from nlu.grammar.tree import GrammarError


class Grammar(Tracked):
    subjects = (Subject.GRAMMAR,)

    site = models.ForeignKey(Site, models.CASCADE, related_name="grammars")
    name = models.CharField(max_length=200, editable=False)
    text = models.TextField(
        "JSGF",
        help_text="Under the name of a shipped grammar, its rules replace or add to that one's.",
    )
    in_use = models.BooleanField(
        default=True, help_text="Untick for a grammar of your own that others only import."
    )

    class Meta:
        ordering = ("name",)
        constraints = (models.UniqueConstraint(fields=("site", "name"), name="one_grammar_name"),)

    def __str__(self) -> str:
        return self.name

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.name = parse(self.text).name
        super().save(*args, **kwargs)

    def clean(self) -> None:
        """Refuses what would break this grammar or any other of the site's."""
        if self.site_id is None or not self.text:
            return
        others = Grammar.objects.filter(site_id=self.site_id).exclude(pk=self.pk)
        try:
            name = parse(self.text, "This grammar").name
            if others.filter(name=name).exists():
                raise ValidationError({"text": f"This site already has a grammar named {name}."})
            combined_rules([*others, self])
        except GrammarError as error:
            raise ValidationError({"text": str(error)}) from None


class RuleReply(Tracked):
    """What the kiosk answers when a rule that staff added is fired."""

    subjects = (Subject.GRAMMAR,)
    site_lookup = "grammar__site_id"

    grammar = models.ForeignKey(Grammar, models.CASCADE, related_name="replies")
    rule = models.CharField(max_length=200, help_text="A public rule's name, without < and >.")
    text = models.TextField("reply", blank=True)
    place = models.ForeignKey(
        Place, models.SET_NULL, null=True, blank=True, help_text="The way there is shown too."
    )

    class Meta:
        verbose_name = "reply"
        verbose_name_plural = "replies"
        constraints = (models.UniqueConstraint(fields=("grammar", "rule"), name="one_rule_reply"),)

    def __str__(self) -> str:
        return f"<{self.rule}>"

    def clean(self) -> None:
        super().clean()
        if not (self.text or self.place_id):
            raise ValidationError("Give a reply, a place or both.")
        try:
            rules = parse(self.grammar.text).rules
        except GrammarError:  # The grammar's own field reports this.
            return
        if self.rule not in rules or not rules[self.rule].public:
            raise ValidationError({"rule": f"The grammar has no public rule <{self.rule}>."})
