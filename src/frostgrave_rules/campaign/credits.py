"""What experience has bought, and is waiting to be used before the next game."""

from frostgrave_rules.campaign.ledgers import Clerk

CASTING, INGREDIENTS, APPRENTICE = "casting", "ingredients", "apprentice"
DISCOUNT = "discount"
"""Per cent off one purchase, which a spell has won."""


def held(clerk: Clerk, purpose: str) -> int:
    return dict(clerk.warband.interval.credits).get(purpose, 0)


def add(clerk: Clerk, purpose: str, amount: int) -> None:
    credits = dict(clerk.warband.interval.credits) | {purpose: held(clerk, purpose) + amount}
    clerk.remember(credits=tuple(sorted(each for each in credits.items() if each[1])))


def draw(clerk: Clerk, purpose: str, most: int) -> int:
    if amount := min(held(clerk, purpose), most):
        add(clerk, purpose, -amount)
    return amount
