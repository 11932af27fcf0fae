"""The ways in which items take a hand in a casting on the table."""

from math import dist

from frostgrave_rules.game import harm, looking
from frostgrave_rules.game.magic import aiming
from frostgrave_rules.game.magic.uses import Done, Use, left_to_table
from frostgrave_rules.game.referee import TOUCHING
from frostgrave_rules.game.state import Piece
from frostgrave_rules.model.magic import Spell
from frostgrave_rules.model.words.casting import CastingFlag, CastingQuantity
from frostgrave_rules.resolve.acts import Working
from frostgrave_rules.resolve.adapting import most_targets, spell_view
from frostgrave_rules.resolve.asking import agrees
from frostgrave_rules.resolve.changes import Alteration, Change
from frostgrave_rules.table.terrain import Point

NOBODY = "nobody"
HAS_CAST = "has tried a spell"


def note_casting(use: Use) -> None:
    piece = use.ref[use.piece.id]
    if use.ref.kit(piece).view.find(CastingQuantity.RESTING_HEALING):
        use.ref.tag_for_turn(piece.id, HAS_CAST)


def burns_scroll(use: Use) -> bool:
    """Whether an enemy foils the scroll that is being read."""
    ref = use.ref
    for enemy in ref.enemies(use.piece):
        active = ref.kit(enemy).view.flagged(CastingFlag.BURNS_SCROLLS)
        if not (active and looking.sees(ref, enemy, use.piece)):
            continue
        if agrees(ref.chance, ref.who(enemy), "burn_scroll", active.source, f"foil {use.source}", advice=True):
            harm.change(ref, enemy, Change(alterations=(Alteration("destroy", active.handle),)))
            return True
    return False


def borrowed_eyes(use: Use, targets: list[Piece]) -> list[Piece]:
    """The caster and the friend through whom it aims, if it does."""
    aimed_at: list[Piece | Point] = [*targets, *([use.action.at] if use.action.at else [])]
    friend = next((each for target in aimed_at for each in aiming.lookouts(use, target)), None)
    return [use.piece, friend] if friend else []


def spend_sight(use: Use, sharers: list[Piece]) -> None:
    for piece in sharers:
        harm.change(use.ref, piece, Change(spent=((aiming.shared_sight(use.ref, use.ref[piece.id]), 1),)))


def with_neighbours(use: Use, targets: list[Piece]) -> list[Piece]:
    """The targets, and any more that an item lets the spell take."""
    ref, found, use = use.ref, list(targets), use._replace(piece=use.ref[use.piece.id])
    assert isinstance(use.source, Spell)
    for _ in range(most_targets(ref.felt(use.piece), use.source, ref.rules) - 1):
        near = [each for each in ref.others(use.piece) if looking.apart(each, targets[0]) <= TOUCHING]
        ids = [it.id for it in near if it not in found and aiming.fits(ref, use.magic, it) and aiming.in_reach(use, it)]
        if (
            ids
            and (id := ref.ask(use.piece, "further_target", f"who else does {use.source} take?", (*ids, NOBODY))) in ids
        ):
            found.append(ref[str(id)])
    return found


def drawn(use: Use, work: Working, targets: list[Piece]) -> list[Piece]:
    """The targets, unless someone near the first draws the spell onto itself. The nearest such figure does."""
    ref = use.ref
    magnets = [it for it in ref.on_table if CastingQuantity.DRAWS_WITHIN in ref.kit(it).view.sheet.clauses]
    for each in sorted(magnets, key=lambda it: looking.apart(it, targets[0])) if targets else ():
        within = ref.kit(each).view.sheet.view(*work.facts).changed(CastingQuantity.DRAWS_WITHIN, 0)
        if within and looking.apart(each, targets[0]) <= within:
            ref.tell(each, f"draws {work.source} onto itself")
            return [each]
    return targets


def jar(use: Use, before: Piece, done: Done) -> None:
    """Damage to a figure that was stopped short of the distance that the spell moved it."""
    ref, move = use.ref, left_to_table(done, "move")
    if not (move and isinstance(use.source, Spell) and ref.playing(before.id)):
        return
    damage = spell_view(use.piece.figure, use.source, ref.rules).changed(CastingQuantity.JARRING_DAMAGE, 0)
    if damage and dist(before.at, ref[before.id].at) < (move.inches or 0.0) - TOUCHING:
        harm.hurt(ref, before, damage, "for being stopped short", by=use.piece)
