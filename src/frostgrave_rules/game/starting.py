"""A new game."""

from collections.abc import Iterable, Iterator

from attrs import evolve

from frostgrave_rules import _checks
from frostgrave_rules._names import shown
from frostgrave_rules.errors import BadArgument, RuleViolation
from frostgrave_rules.game import gaps, placing
from frostgrave_rules.game.reporting import member_id
from frostgrave_rules.game.rulebook import hooks_for, scenario_named
from frostgrave_rules.game.state import COLOURS, Fate, Piece, State
from frostgrave_rules.model.rules import Ruleset
from frostgrave_rules.model.warbands import Warband
from frostgrave_rules.model.words.campaign import CampaignQuantity
from frostgrave_rules.table import ruins
from frostgrave_rules.table.terrain import Point, Table
from frostgrave_rules.warbands.household import alone
from frostgrave_rules.warbands.members import rules_of

SMALLEST_TABLE = 20


def start(
    warbands: Iterable[Warband],
    table: Table,
    *,
    scenario: str = "Standard",
    corners: bool = False,
    rules: Ruleset | None = None,
) -> State:
    """A game for two to four warbands, before anything has been set up. They need not be legal ones.

    With the option `solo` it is for one warband, or two allies.

    Args:
        corners: Whether warbands start in corners rather than along edges.
    """
    listed = _checks.several("warbands", warbands, 100)
    solo = len(listed) == 1 and rules_of(listed[0], rules).options.solo
    if not (solo or 2 <= len(listed) <= len(COLOURS)):
        raise RuleViolation("Setting Up the Table", f"a game has from 2 to {len(COLOURS)} players, not {len(listed)}")
    rules = rules_of(listed[0], rules)
    for warband in listed:
        rules_of(warband, rules)
    if not isinstance(table, Table):
        raise BadArgument(f"table must be a Table, such as ruins(seed), not {shown(table)}")
    table = ruins.checked(table)
    if min(table.width, table.depth) < SMALLEST_TABLE:
        raise RuleViolation("The Table", f'a table must be at least {SMALLEST_TABLE}" each way')
    pieces = tuple(piece for player, warband in enumerate(listed) for piece in _pieces(player, warband, rules))
    if len({piece.id for piece in pieces}) < len(pieces):
        raise BadArgument("two members of a warband have the same id")
    scenario = scenario_named(scenario, rules).name
    state = State(
        rules=rules,
        scenario=scenario,
        warbands=listed,
        corners=_checks.switch("corners", corners),
        table=table,
        pieces=pieces,
        edges=("",) * len(listed),
        unmodelled=tuple(dict.fromkeys(gaps.at_start(rules, scenario, table, listed))),
    )
    for hooks in hooks_for(scenario, rules)[1]:
        hooks.check_start(state)
    return state


def _pieces(player: int, warband: Warband, rules: Ruleset) -> Iterator[Piece]:
    for member in warband.fielded:
        id = member_id(player, member.id)
        # What does not name a member as its caster was cast by the member that it is on.
        casters = {each.id: member_id(player, each.id) for each in warband.fielded}
        effects = tuple(evolve(effect, caster=casters.get(effect.caster, id)) for effect in member.effects)
        figure = evolve(member, id=id, name=f"{COLOURS[player]} {member.name}", effects=effects, treasure=0)
        if rules.books:
            damage = sum(amount for who, amount in warband.interval.hurts if who == member.id)
            damage = alone(member, rules).changed(CampaignQuantity.STARTS_DOWN, damage)
            figure = evolve(figure, health=max(figure.health - damage, min(figure.health, 1)))
        yield placing.new_piece(
            figure, Point(0.0, 0.0), rules, fate=Fate.WAITING, side=player, owner=player, member=member.id
        )
