"""Items that work on a caster, or on what it has conjured, for as long as they are carried."""

from collections.abc import Iterable

from attrs import evolve

from frostgrave_rules.game import harm
from frostgrave_rules.game.hooks import Hooks
from frostgrave_rules.game.magic import summons
from frostgrave_rules.game.magic.meddling import HAS_CAST
from frostgrave_rules.game.magic.uses import conjured
from frostgrave_rules.game.referee import TOUCHING, Referee
from frostgrave_rules.game.state import Piece
from frostgrave_rules.model.clauses import Fact, Quantity
from frostgrave_rules.model.entries import Entry
from frostgrave_rules.model.items import Item
from frostgrave_rules.model.words.casting import CastingFact, CastingQuantity
from frostgrave_rules.resolve.changes import Change
from frostgrave_rules.table.blocks import block_of

_SEVERAL = CastingFact.KEEPING_SEVERAL


class Trappings(Hooks):
    def situation(self, ref: Referee, piece: Piece) -> Iterable[Entry]:
        for item in piece.figure.items if piece.figure.spells else ():
            strain = [each for each in item.clauses if _SEVERAL in each.when]
            if strain and not item.ruined and _kept(ref, piece, item) > 1:
                clauses = [evolve(each, when=tuple([it for it in each.when if it != _SEVERAL])) for each in strain]
                yield Entry(id=item.id, name=item.name, book=item.book, clauses=tuple(clauses))

    def initiative_bonus(self, ref: Referee, player: int) -> int:
        """What items add to the bonus of a spell that their bearer is under."""
        bonus = 0
        for piece in [each for each in ref.on_table if each.side == player and each.figure.effects]:
            kit, facts = ref.kit(piece), [f"spell:{each.lasting.key}" for each in piece.figure.effects]
            bonus += kit.view.sheet.view(*facts).changed(Quantity.INITIATIVE, 0) - kit.plus(0, Quantity.INITIATIVE)
        return bonus

    def game_begins(self, ref: Referee) -> None:
        for piece in ref.on_table:
            if damage := ref.kit(piece).plus(0, CastingQuantity.STARTING_DAMAGE):
                harm.change(ref, piece, Change(damage=damage))

    def activation_begins(self, ref: Referee, piece: Piece) -> None:
        _burn(ref, piece)

    def moved(self, ref: Referee, piece: Piece, how: str) -> None:
        _burn(ref, piece)

    def activation_ends(self, ref: Referee, piece: Piece) -> None:
        if HAS_CAST in piece.turn_tags:
            ref.change(piece.id, turn_tags=tuple([tag for tag in piece.turn_tags if tag != HAS_CAST]))
        elif healing := ref.kit(piece).plus(0, CastingQuantity.RESTING_HEALING):
            harm.change(ref, piece, Change(healing=healing))


def _kept(ref: Referee, piece: Piece, item: Item) -> int:
    """How many figures are on the table from the spells whose limit an item raises."""
    named = {fact for each in item.clauses if each.to == CastingQuantity.SPELL_MOST for fact in each.when}
    spells = [each for each in ref.rules.content.spells if f"spell:{each.key}" in named]
    return sum([len(summons.brought_by(ref, piece, each)) for each in spells])


def _burn(ref: Referee, piece: Piece) -> None:
    for marker, spell in conjured(ref):
        maker = ref.pieces.get(marker.caster)
        if not (maker and spell.magic.table.play == "wall" and ref.playing(piece.id)):
            continue
        damage = max(ref.kit(maker).plus(0, CastingQuantity.WALL_DAMAGE), marker.number)  # a critical sets the latter
        x, y, z = piece.at
        blocks = map(block_of, marker.terrain if damage else ())
        if any(it.covers(x, y, piece.radius + TOUCHING) and it.bottom - piece.height < z <= it.top for it in blocks):
            harm.hurt(ref, piece, damage, "for touching a burning wall", (Fact.MAGIC, Fact.ELEMENTAL), maker)
