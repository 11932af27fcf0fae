"""Which states a wizard can be in together."""

from collections.abc import Iterator

from frostgrave_rules.model.entries import Trait
from frostgrave_rules.model.figures import Figure
from frostgrave_rules.model.words.campaign import CampaignFlag
from frostgrave_rules.warbands.household import says
from frostgrave_rules.warbands.problems import Problem

STATE = "state"
PACT_LEVELS = (10, 25, 50)


def sacrifices(wizard: Figure) -> list[Trait]:
    return [each for each in wizard.traits if says(each, CampaignFlag.SACRIFICE)]


def state_problems(wizard: Figure) -> Iterator[Problem]:
    def problem(kind: str, message: str) -> Problem:
        return Problem(kind=kind, rule="Wizard States", message=f"{wizard} {message}", figure=wizard.id)

    states = [each for each in wizard.traits if each.family == STATE]
    if len({each.book for each in states}) > 1:
        yield problem("mixed_states", f"cannot have all of {', '.join(map(str, states))}")
    if len(set(states)) < len(states):
        yield problem("repeated_state", "has a state, a sacrifice or a boon twice")
    pacts, boons = len(sacrifices(wizard)), sum(says(each, CampaignFlag.BOON) for each in states)
    if pacts != boons or pacts > len(PACT_LEVELS):
        yield problem("pacts", f"can have up to {len(PACT_LEVELS)} pacts, each of one sacrifice and one boon")
