"""The Random Scenario Table."""

from collections.abc import Iterable

from frostgrave_rules import _checks
from frostgrave_rules.catalog import naming
from frostgrave_rules.catalog.rulesets import as_rules
from frostgrave_rules.chance.dice import DiceLike, Die, Who, as_dice
from frostgrave_rules.chance.source import Chance
from frostgrave_rules.errors import LimitExceeded, RuleViolation
from frostgrave_rules.game.rulebook import scenario_named
from frostgrave_rules.model.rules import Ruleset

MOST_PLAYED, MOST_ROLLS = 10_000, 1000


def random_scenario(*, dice: DiceLike, played: Iterable[str] = (), rules: Ruleset | None = None) -> str:
    """The name of a scenario from the Random Scenario Table.

    Args:
        played: Scenarios to roll again for, since nobody plays one twice in a campaign.
    """
    rules, chance = as_rules(rules), Chance(as_dice(dice), None)
    table = naming.roll_table("Random Scenario", rules.content)
    seen = {scenario_named(name, rules).name for name in _checks.several("played", played, MOST_PLAYED)}
    names = {row.gives[0]: scenario_named(row.gives[0], rules).name for row in table.rows}
    if seen.issuperset(names.values()):
        raise RuleViolation("Scenarios", "every scenario on the table has been played")
    for _ in range(MOST_ROLLS):
        (roll,) = chance.throw(Die(1, table.sides), Who(name="The table"), "roll for the scenario")
        if (name := names[table.read(roll)[0]]) not in seen:
            return name
    raise LimitExceeded(f"the dice gave only scenarios that have been played, in {MOST_ROLLS:,} rolls")
