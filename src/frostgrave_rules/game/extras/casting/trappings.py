"""Items that work on a caster, or on what it has conjured, for as long as they are carried."""

from collections.abc import Iterable
from math import dist

from attrs import evolve

from frostgrave_rules.game import harm
from frostgrave_rules.game.hooks import Hooks
from frostgrave_rules.game.magic import summons
from frostgrave_rules.game.magic.meddling import HAS_CAST
from frostgrave_rules.game.magic.uses import conjured
from frostgrave_rules.game.referee import TOUCHING, Referee
from frostgrave_rules.game.state import Fate, Piece
from frostgrave_rules.model.clauses import Fact, Quantity
from frostgrave_rules.model.entries import Entry, has_flag
from frostgrave_rules.model.items import Item
from frostgrave_rules.model.words.casting import CastingFact, CastingFlag, CastingQuantity
from frostgrave_rules.resolve.changes import Change
from frostgrave_rules.table.blocks import block_of
from frostgrave_rules.table.space import STEP
from frostgrave_rules.table.terrain import TerrainKind
from frostgrave_rules.warbands.household import working_in_vault

_SEVERAL = CastingFact.KEEPING_SEVERAL


class Trappings(Hooks):
    def situation(self, ref: Referee, piece: Piece) -> Iterable[Entry]:
        if piece.figure.spells and piece.member and piece.owner is not None:
            yield from filter(_enchants_from_vault, working_in_vault(ref.warbands[piece.owner]))
        for item in piece.figure.items if piece.figure.spells else ():
            strain = [each for each in item.clauses if _SEVERAL in each.when]
            if strain and not item.ruined and _kept(ref, piece, item) > 1:
                clauses = [evolve(each, when=tuple([it for it in each.when if it != _SEVERAL])) for each in strain]
                yield Entry(id=item.id, name=item.name, book=item.book, clauses=tuple(clauses))

    def initiative_bonus(self, ref: Referee, player: int) -> int:
        """What items add to the bonus of a spell that their bearer is under."""
        bonus = 0
        for piece in [each for each in ref.on_table if each.side == player and each.figure.effects]:
            for lasting in {each.lasting for each in piece.figure.effects}:
                view = ref.kit(piece).view.sheet.view(f"spell:{lasting.key}")
                if instead := view.changed(CastingQuantity.SPELL_INITIATIVE, 0):
                    bonus += instead - sum([it.amount for it in lasting.clauses if it.to == Quantity.INITIATIVE])
        return bonus

    def game_begins(self, ref: Referee) -> None:
        for piece in ref.on_table:
            if damage := ref.kit(piece).plus(0, CastingQuantity.STARTING_DAMAGE):
                harm.change(ref, piece, Change(damage=damage))

    def activation_begins(self, ref: Referee, piece: Piece) -> None:
        _burn(ref, piece)
        _scald(ref, piece)
        for source, damage in ref.kit(ref[piece.id]).view.added(CastingQuantity.NAGGING_DAMAGE):
            if ref.playing(piece.id):
                harm.hurt(ref, piece, damage, source, (Fact.MAGIC,))
                _maim(ref, ref[piece.id], source)

    def moved(self, ref: Referee, piece: Piece, how: str) -> None:
        _burn(ref, piece)

    def activation_ends(self, ref: Referee, piece: Piece) -> None:
        if HAS_CAST in piece.turn_tags:
            ref.untag(piece.id, HAS_CAST)
        elif healing := ref.kit(piece).plus(0, CastingQuantity.RESTING_HEALING):
            harm.change(ref, piece, Change(healing=healing))


def _enchants_from_vault(item: Item) -> bool:
    return has_flag(item, CastingFlag.ENCHANTS_BARE_HANDS)


def _maim(ref: Referee, piece: Piece, effect: str) -> None:
    """What a critical's effect does to a spellcaster that it has felled."""
    for twist in [each.success for each in ref.rules.content.criticals if piece.fate is Fate.FALLEN]:
        if twist.afflicts and twist.lasting and twist.lasting.name == effect and piece.figure.spells:
            harm.afflict(ref, piece, twist.afflicts)


def _scald(ref: Referee, piece: Piece) -> None:
    """A critical gives ground its damage as a number."""
    for marker, spell in conjured(ref):
        if marker.number and marker.at and spell.magic.table.terrain == TerrainKind.ROUGH and ref.playing(piece.id):
            level = abs(marker.at.z - piece.at.z) <= STEP
            if level and dist(marker.at[:2], piece.at[:2]) < marker.radius + piece.radius:
                harm.hurt(ref, piece, marker.number, f"for standing in {spell}", by=ref.pieces.get(marker.caster))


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
