"""What can be called on for one Out of Game Casting Roll."""

from attrs import evolve

from frostgrave_rules.campaign import credits
from frostgrave_rules.campaign.ledgers import Clerk
from frostgrave_rules.model.clauses import Clause, Fact, Quantity, Verb
from frostgrave_rules.model.entries import Entry
from frostgrave_rules.model.figures import Figure
from frostgrave_rules.model.magic import Spell
from frostgrave_rules.model.words.campaign import CampaignQuantity
from frostgrave_rules.warbands import limits
from frostgrave_rules.warbands.household import adds, alone, working_in_vault

MOST_BOUGHT = 5
"""The most that experience adds to one casting."""
_HELP = CampaignQuantity.OUT_OF_GAME_HELP


def bonus(source: str, amount: int) -> Entry:
    clause = Clause(verb=Verb.ADD, to=Quantity.ROLL, amount=amount, when=(Fact.CASTING,))
    return Entry(id="", name=source, book="", clauses=(clause,))


def called_on(clerk: Clerk, caster: Figure, spell: Spell) -> list[Entry]:
    """Each soldier or item helps with one roll between games."""
    bought = credits.draw(clerk, credits.CASTING, MOST_BOUGHT)
    found = [bonus("Experience", bought)] if bought else []
    if not clerk.rules.books:
        return found
    facts = limits.facts_of(spell)
    helpers = [
        (it.id, it.name, alone(evolve(it, items=()), clerk.rules, *facts).changed(_HELP, 0))
        for it in clerk.warband.soldiers
    ]
    helpers += [(it.id, it.name, adds(it, _HELP, set(facts))) for it in working_in_vault(clerk.warband)]
    for id, name, amount in helpers:
        if not amount or clerk.is_marked(f"help {id}"):
            continue
        if clerk.ask("casting_help", f"add {amount} to {spell}?", (False, True), caster, advice=True, source=name):
            clerk.mark(f"help {id}")
            found.append(bonus(name, amount))
    return found
