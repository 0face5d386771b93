"""Asks back when the sound could as well have been a request for somewhere else."""

from collections.abc import Sequence

from kiosk.dialogue.answers import settle
from kiosk.dialogue.memory import remembering
from kiosk.dialogue.selection import Selection
from kiosk.dialogue.turn import Outcome, Turn, World


def weigh_rivals(turn: Turn, rivals: Sequence[Turn], world: World, *, is_sure: bool) -> Turn:
    """`rivals` are the turns that the other likely transcripts would have come to."""
    state, reply = turn
    if reply.emergency or (reply.outcome is Outcome.ANSWER and reply.target is None):
        return turn
    own = (reply.target,) if reply.target else ()
    rooms = {target.place for target in own}
    others = [one.target for _, one in rivals if one.target and one.target.place not in rooms]
    if not (others or (own and not is_sure)) or reply.outcome is Outcome.CLARIFY:
        return turn
    targets = tuple(dict.fromkeys([*own, *others]))
    missing = "" if reply.outcome is Outcome.UNKNOWN_PLACE else None
    selection = Selection(targets, is_sure=False, missing=missing)
    return remembering(settle(selection, state.enquiry, state, world))
