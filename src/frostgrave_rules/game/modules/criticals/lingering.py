"""What goes on after a critical, and what one that was rolled before the game brings to it."""

from collections.abc import Iterator
from functools import partial

from attrs import evolve

from frostgrave_rules.catalog import naming
from frostgrave_rules.catalog.building import USUAL_CASTING_ROLL, new_effect
from frostgrave_rules.game import arriving, engaging, gaps, looking, placing
from frostgrave_rules.game.hooks import Hooks, Tripwire
from frostgrave_rules.game.magic import fixtures
from frostgrave_rules.game.magic.uses import Use, conjured
from frostgrave_rules.game.modules.criticals import picking
from frostgrave_rules.game.modules.criticals.picking import NO
from frostgrave_rules.game.referee import Referee
from frostgrave_rules.game.reporting import KEPT
from frostgrave_rules.game.state import COLOURS, Fate, Marker, Piece
from frostgrave_rules.model.clauses import Flag
from frostgrave_rules.model.effects import lay
from frostgrave_rules.model.figures import FigureKind
from frostgrave_rules.model.items import ItemKind
from frostgrave_rules.model.magic import Magic, Spell
from frostgrave_rules.model.rules import Ruleset
from frostgrave_rules.model.words.campaign import CampaignFlag
from frostgrave_rules.model.words.casting import CastingQuantity
from frostgrave_rules.table.blocks import block_of
from frostgrave_rules.table.space import STEP
from frostgrave_rules.table.terrain import Point, TerrainKind
from frostgrave_rules.warbands.household import adds, says

RETURNS_ON = "returns on "
"""With the least roll that brings it back, the tag of a figure that is out of time."""
_WIRES_AN_INCH = 2
_ASK, _KEEP = "question", "keep"


def _rift(spell: str) -> str:
    return f"{spell.lower().replace(' ', '_')}_rift"


def open_rift(use: Use) -> None:
    marker = use.ref.add_marker(_rift(use.source.name), at=use.at, caster=use.piece.id)
    use.ref.tell(marker.id, f"opens at {use.at}", "arrival")


def likenesses(magic: Magic, rules: Ruleset) -> list[str]:
    """The soldiers whom anyone could hire, and the spell can copy. The best fighter is first."""
    barred = (CampaignFlag.CAPTAIN, CampaignFlag.NEEDS_LEAVE)
    kinds = [each for each in rules.content.figures if each.kind is FigureKind.SOLDIER and each.cost is not None]
    kinds = [it for it in kinds if f"self:{it.key}" not in magic.spares and not any(says(it, flag) for flag in barred)]
    return [each.name for each in sorted(kinds, key=lambda each: -each.stats.fight)]


class Lingering(Hooks):
    def treasure_is_down(self, ref: Referee) -> None:
        for player, warband in enumerate(ref.warbands):
            for spell, form in warband.interval.windfalls:
                if (rival := picking.opponent(ref, player)) is not None:
                    _lend(ref, rival, naming.spell(spell, ref.rules.content), form)

    def turn_begins(self, ref: Referee) -> None:
        for piece in [each for each in ref.pieces.values() if each.fate is Fate.VANISHED]:
            for tag in (each for each in piece.tags if each.startswith(RETURNS_ON)):
                if ref.roll(piece, "roll to return") >= int(tag.removeprefix(RETURNS_ON)):
                    _return(ref, piece, tag)
        for critical in (each for each in ref.rules.content.criticals if each.failure.spawns):
            for marker in ref.marked(_rift(critical.name)):
                creature = arriving.fresh(critical.failure.spawns, ref.rules)
                if marker.at:
                    arriving.appear(ref, creature, marker.at, summoner=marker.caster)

    def tripwires(self, ref: Referee, piece: Piece) -> Iterator[Tripwire]:
        for marker in _brittle(ref, piece):
            (deck,) = marker.terrain
            block, way, half = block_of(deck), looking.bearing(deck.angle), deck.width / 2
            for step in range(int((deck.length - deck.width) * _WIRES_AN_INCH) + 1):
                x, y, _ = looking.along(deck.at, way, step / _WIRES_AN_INCH + half - deck.length / 2)
                yield Tripwire(Point(x, y, block.top + block.lift(x, y)), half, partial(_tread, ref, marker.id))

    def moved(self, ref: Referee, piece: Piece, how: str) -> None:
        for marker in _brittle(ref, piece):
            block, (x, y, z) = block_of(marker.terrain[0]), piece.at
            if block.covers(x, y, 0.0) and abs(block.top + block.lift(x, y) - z) <= STEP:
                _tread(ref, marker.id)

    def game_ends(self, ref: Referee) -> None:
        for piece in [each for each in ref.pieces.values() if each.fate in (Fate.PLAYING, Fate.LEFT)]:
            ours = [it for it in piece.figure.effects if it.caster in ref.pieces and ref[it.caster].owner == piece.side]
            worth = sum([adds(each.lasting, CastingQuantity.SECRETS_WORTH) for each in ours])
            if worth and piece.side is not None:
                question = f"question {piece} for {worth} experience, or keep it for another game?"
                if piece.figure.permanent or ref.ask(piece.side, "thrall", question, (_ASK, _KEEP)) == _ASK:
                    ref.award(piece.side, f"questioning {piece}", experience=worth)
                else:
                    ref.tag(piece.id, KEPT)


def _return(ref: Referee, piece: Piece, tag: str) -> None:
    if at := placing.room_for(ref, piece, piece.at):
        ref.tell(piece, f"returns at {at}", "arrival")
        figure, tags = evolve(piece.figure, treasure=0), tuple([each for each in piece.tags if each != tag])
        engaging.meet(ref, ref.change(piece.id, figure=figure, at=at, fate=Fate.PLAYING, tags=tags))


def _brittle(ref: Referee, piece: Piece) -> list[Marker]:
    """The bridges that have yet to bear a weight. Each has as its number the highest roll on which it falls."""
    found = [it for it, spell in conjured(ref) if it.number and spell.magic.table.terrain == TerrainKind.FLOOR]
    return found if found and Flag.FLYER not in ref.kit(piece).flags else []


def _tread(ref: Referee, id: str) -> bool:
    """Whether the bridge falls."""
    marker = next((each for each in ref.markers if each.id == id and each.number), None)
    if marker is None:
        return False
    ref.change_marker(id, number=0)
    if falls := ref.roll(id, "roll to vanish") <= marker.number:
        fixtures.dismiss(ref, marker)
    return falls


def _lend(ref: Referee, player: int, spell: Spell, form: str) -> None:
    """What another's failed spell gives a player for this game. It is deployed with the warband."""
    rules, magic, under = ref.rules, spell.magic, spell.magic.table.under
    ours = [each.figure for each in ref.pieces.values() if each.owner == player]
    if any(effect.name == under for each in ours for effect in each.effects):
        return
    names = [form] if form else [each.name for each in magic.variants] or likenesses(magic, rules)
    name = ref.ask(player, "windfall", f"take what, from a failed {spell}?", (*names, NO))
    if name == NO:
        return
    figure = arriving.fresh(str(name), rules)
    if under:
        figure = evolve(figure, gear=tuple([item for item in figure.gear if item.kind is not ItemKind.POTION]))
        figure = lay(figure, new_effect(naming.lasting(under, rules.content)[0], USUAL_CASTING_ROLL), rules)
    id = ref.next_id(figure.type.id.partition(":")[2])
    figure = evolve(figure, id=id, name=f"{COLOURS[player]} {figure.name} ({id.rpartition('-')[2]})")
    ref.list_unmodelled(gaps.of_figure(figure))
    ref.put(placing.new_piece(figure, Point(0.0, 0.0), rules, fate=Fate.WAITING, side=player, owner=player))
    ref.tell(player, f"has {figure.name} for this game")
