"""Magic that no figure casts."""

from attrs import evolve

from frostgrave_rules.catalog import naming
from frostgrave_rules.catalog.building import USUAL_CASTING_ROLL, new_effect
from frostgrave_rules.game import arriving, harm
from frostgrave_rules.game.magic import effects, undoing
from frostgrave_rules.game.referee import Referee
from frostgrave_rules.game.state import Piece
from frostgrave_rules.model.effects import lay
from frostgrave_rules.model.magic import Spell
from frostgrave_rules.resolve import workings
from frostgrave_rules.resolve.acts import Mark, Progress, Working
from frostgrave_rules.resolve.aiming import Sight
from frostgrave_rules.resolve.events import Consequence


def cast(
    ref: Referee, source: str, spell: Spell, roll: int, piece: Piece, *, friendly: bool = False
) -> dict[str, Consequence]:
    """Gives what the spell leaves to the table."""
    mark = Mark(ref.felt(piece), ref.who(piece), Sight(), False, friendly)
    work = Working(ref.rules, spell, spell.magic, ref.who(source), (mark,), "", False)
    nobody = evolve(arriving.fresh("Thug", ref.rules), id="", name=source)  # these spells read nothing of their user
    _, (affected,) = workings.run(ref.chance, work, Progress(nobody, works=True, roll=roll))
    left = {each.kind: each for each in ref.consequences()}
    harm.update(ref, affected.figure)
    return left


def madden(ref: Referee, piece: Piece, condition: str) -> None:
    """Put a figure under a condition that makes it uncontrolled. Control needs a caster, so it is its own."""
    effect = evolve(new_effect(naming.condition(condition, ref.rules.content), USUAL_CASTING_ROLL), caster=piece.id)
    harm.update(ref, lay(ref[piece.id].figure, effect, ref.rules))


def end_every_spell(ref: Referee) -> None:
    undoing.end_everywhere(ref, undoing.is_spell)
    effects.shed_treasure(ref)
