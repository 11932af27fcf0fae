"""Rivers, geysers, and drying out after hypothermia."""

from attrs import evolve

from frostgrave_rules.game import activations, harm, looking, placing, pushing, selecting
from frostgrave_rules.game.bounds import is_off_table
from frostgrave_rules.game.hooks import Heading, Hooks
from frostgrave_rules.game.magic import effects
from frostgrave_rules.game.modules.wilderness import land, rafts
from frostgrave_rules.game.modules.wilderness.boats import BOAT
from frostgrave_rules.game.modules.wilderness.ice import FLOE
from frostgrave_rules.game.referee import Referee
from frostgrave_rules.game.state import Piece
from frostgrave_rules.model.clauses import Clause, Fact, Quantity, Verb
from frostgrave_rules.model.entries import Entry
from frostgrave_rules.model.items import ItemKind
from frostgrave_rules.model.sheets import sheet_of, starting_health
from frostgrave_rules.model.words.blows import BlowFact
from frostgrave_rules.model.words.wilderness import WildFlag
from frostgrave_rules.resolve import contests
from frostgrave_rules.resolve.aiming import Sight, unmanned
from frostgrave_rules.table.terrain import Point, Terrain

RIVER, CURRENT, STRONGEST = "river", "current", 5
GEYSER, ERUPTS_ON, SCALDS_WITHIN, SCALD, THROWS = "geyser", 19, 2.0, 4, 10


def _scald(ref: Referee, piece: Piece) -> None:
    figure = ref.felt(piece)
    worn = [each for kind in (ItemKind.ARMOUR, ItemKind.SHIELD) for each in figure.of_kind(kind)[-1:]]
    clause = Clause(verb=Verb.ADD, to=Quantity.ARMOUR, amount=-sum([each.worn.armour for each in worn]))
    bare = Entry(id="wildwoods:geyser", name="Geyser", book="The Wildwoods", clauses=(clause,))
    figure = evolve(figure, situation=evolve(figure.situation, entries=(*figure.situation.entries, bare)))
    facts = Fact.SHOT, BlowFact.AREA
    contest = unmanned(ref.who("Geyser"), SCALD, facts, ref.who(piece), sheet_of(figure, ref.rules), Sight())
    harm.change(ref, piece, contests.play(ref.chance, contest).defender)


def _downstream(ref: Referee, at: Point) -> Heading | None:
    return next((looking.bearing(each.angle) for each in land.features(ref, RIVER) if land.is_on(ref, at, each)), None)


def _drift(ref: Referee, raft: Terrain, inches: int) -> None:
    """It goes with whatever is on it, for as long as its middle is in the river and nothing is in their way."""
    for _ in range(round(inches / rafts.STEP)):
        if not (way := _downstream(ref, raft.at)):
            break
        there = looking.along(raft.at, way, rafts.STEP)
        if is_off_table(ref, there) or not _downstream(ref, there):
            break
        has_way = rafts.clear_water if land.is_called(raft, BOAT) else rafts.riders_have_room
        if not has_way(ref, raft, way, rafts.STEP):
            break
        raft = rafts.carry(ref, raft, way, rafts.STEP)
    placing.settle_all(ref)


def _dry_out(ref: Referee) -> None:
    for piece in ref.on_table if ref.rules.options.hypothermia else ():
        if WildFlag.CHILLED not in ref.kit(piece).flags or activations.is_water(ref, piece.at):
            continue
        if piece.figure.health >= starting_health(piece.figure, ref.rules):
            effects.end_granting(ref, piece, WildFlag.CHILLED)


class Waters(Hooks):
    def game_begins(self, ref: Referee) -> None:
        if land.features(ref, RIVER):
            ref.add_marker(CURRENT, number=ref.roll(None, "roll for the river's current", STRONGEST))

    def initiative_rolled(self, ref: Referee, player: int, natural: int) -> None:
        if natural < ERUPTS_ON or not (geysers := land.features(ref, GEYSER)):
            return
        geyser = ref.draw(None, "roll for the geyser", geysers)
        ref.tell(f"The geyser at {geyser.at}", "erupts")
        near = [each for each in ref.on_table if land.is_on(ref, each.at, geyser, SCALDS_WITHIN + each.radius)]
        for piece in near:
            if ref.playing(piece.id) and selecting.is_exposed(ref, piece):
                _scald(ref, ref[piece.id])
                if ref.playing(piece.id) and land.is_on(ref, piece.at, geyser):
                    inches = ref.roll(piece, "roll for how far it is thrown", THROWS)
                    pushing.sweep(ref, piece, looking.random_heading(ref, piece), inches)

    def activation_ends(self, ref: Referee, piece: Piece) -> None:
        _dry_out(ref)

    def turn_ends(self, ref: Referee) -> None:
        for current in ref.marked(CURRENT):
            for piece in [each for each in ref.on_table if ref.in_deep_water(each) and not land.is_airborne(ref, each)]:
                if way := _downstream(ref, piece.at):
                    pushing.sweep(ref, piece, way, current.number, over=0.0)  # it washes nobody aboard
            for raft in land.features(ref, FLOE, BOAT):
                _drift(ref, raft, current.number)
        _dry_out(ref)
