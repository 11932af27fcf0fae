"""What triggers and rolls leave until an action is over, when no resolver still holds a figure."""

from frostgrave_rules.game import turns
from frostgrave_rules.game.referee import Referee


def wind_up(ref: Referee) -> None:
    """Go through all that was put off until an action was over. The end of an activation can add to it."""
    seen, settled = 0, False
    while ref.outcome is None or not settled:
        following, rolls = list(ref.consequences(of_triggers=True)), ref.named_rolls()[seen:]
        if settled and not (following or rolls):
            return
        for consequence in following:
            ref.emit("follows", consequence)
        for roll in rolls:
            ref.emit("rolled", ref[roll.who.id], sum(roll.dice))
        seen, settled = seen + len(rolls), not (following or rolls)
        if settled:
            turns.settle(ref)


def between_actions(ref: Referee) -> None:
    """Between phases, no action will see to what they have left."""
    while following := list(ref.consequences(of_triggers=True)):
        for consequence in following:
            ref.emit("follows", consequence)
