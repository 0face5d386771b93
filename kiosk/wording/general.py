"""Replies that are about no place."""

from django.utils.translation import gettext as _


def not_understood() -> str:
    return _("Sorry, I didn't get that. Try the name of a place or a person, or a room number.")


def no_speech() -> str:
    return _("I didn't hear anything. Tap and ask again.")


def help_text() -> str:
    return _(
        "I can show you the way. Ask for a place, a person or a room number, or say what you"
        " need. I also know opening hours, events and routes without stairs."
    )


def greeting() -> str:
    return _("Hello. Where would you like to go?")


def welcome() -> str:
    return _("You're welcome.")


def ask_again() -> str:
    return _("All right. Where would you like to go?")


def no_other() -> str:
    return _("That is the only one that I know of. Where else would you like to go?")


def step_free(*, on: bool) -> str:
    if on:
        return _("I'll give you routes without stairs. Where would you like to go?")
    return _("Routes may use stairs again. Where would you like to go?")


def emergency() -> str:
    return _(
        "If anyone is in danger, call the emergency services now and shout for a member of staff."
        " If there is fire or smoke, leave by the nearest exit and do not use the lifts."
    )


def staff_can_help() -> str:
    return _("Someone can help you in person.")


def nobody_listed() -> str:
    return _("I have no help desk in my directory. Please ask any member of staff.")
