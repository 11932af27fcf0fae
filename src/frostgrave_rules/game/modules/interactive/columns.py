"""The pieces that stand up, and work on figures near them."""

from collections.abc import Callable, Iterable, Iterator
from math import dist

from attrs import evolve

from frostgrave_rules.catalog import naming
from frostgrave_rules.catalog.building import figure
from frostgrave_rules.game import activations, harm, looking, placing, selecting
from frostgrave_rules.game.actions import Action
from frostgrave_rules.game.activations import Cost
from frostgrave_rules.game.hooks import Heading
from frostgrave_rules.game.magic import fixtures
from frostgrave_rules.game.modules import casterless, displacing, props
from frostgrave_rules.game.modules.features import Feature
from frostgrave_rules.game.objectives import aimed_at, offer, site
from frostgrave_rules.game.referee import Referee
from frostgrave_rules.game.state import Marker, Piece
from frostgrave_rules.model.clauses import Fact, Flag
from frostgrave_rules.model.stats import Stat
from frostgrave_rules.model.words.blows import BlowFact
from frostgrave_rules.resolve.fights import Fight
from frostgrave_rules.resolve.results import Winner
from frostgrave_rules.table.paths import Leg

FIERY = (Fact.ELEMENTAL,)
ATTACK = "attack terrain"
_UNBREAKABLE = "the source gives no stats by which to destroy one, so none explodes."


def _is(kind: str) -> Callable[[Referee, Piece], bool]:
    return lambda ref, piece: selecting.is_any(ref, piece, kind)


CREATURE_TYPES: tuple[tuple[str, Callable[[Referee, Piece], bool]], ...] = (
    ("invisible figures", lambda ref, piece: Flag.UNSEEN in ref.kit(piece).flags),
    ("wearers of heavy armour", _is("heavyarmour")),
    ("flying figures", lambda ref, piece: Flag.FLYER in ref.kit(piece).flags),
    ("uncontrolled creatures", lambda ref, piece: piece.side is None),
    ("animals", _is("animal")),
    ("constructs", _is("construct")),
    ("undead", _is("undead")),
    ("demons", _is("demon")),
    ("spellcasters", lambda ref, piece: Flag.CASTS in ref.kit(piece).flags),
    ("warband members", lambda ref, piece: piece.side is not None),
)
"""The Random Creature Type Table: two faces of a d20 to a row."""


class ColumnsOfLuck(Feature):
    name, count = "Columns of Luck", 4
    left = "all that they do, as the source says neither how one is used nor on which rolls."


class _Breakable(Feature):
    """It is fought as the object of its name. Its marker's number is the damage that it has taken."""

    left = "it can be attacked only hand to hand."

    def specials(self, ref: Referee, piece: Piece) -> Iterator[Action]:
        for marker in ref.marked(self.kind):
            if self.holds(marker, piece) and ref.kit(piece).flags.isdisjoint((Flag.CANNOT_ATTACK, Flag.UNTOUCHABLE)):
                yield from offer(ref, piece, ATTACK, marker.id)

    def special(self, ref: Referee, piece: Piece, action: Action) -> None:
        activations.spend(ref, piece, Cost.ACTION)
        marker = aimed_at(ref, action)
        ref.tell(piece, f"attacks {marker.id}", "action")
        whole = figure(self.name, id=marker.id, rules=ref.rules)
        stone = evolve(whole, health=whole.health - marker.number)
        done = Fight.checked(ref.felt(piece), stone, (0, 0), False, ref.rules).exchange(ref.chance)
        ref.consequences()  # nobody is pushed back
        harm.update(ref, done.attacker)
        ref.change_marker(marker.id, number=whole.health - done.defender.health)
        if not done.defender.health:
            fixtures.dismiss(ref, marker, piece)
        elif done.winner is Winner.DEFENDER and ref.playing(piece.id):
            self.wins(ref, ref[piece.id])

    def wins(self, ref: Referee, piece: Piece) -> None: ...


class CreatureMagnet(_Breakable):
    name, count = "Creature Magnet", 4

    def turn_ends(self, ref: Referee) -> None:
        for marker in ref.marked(self.kind):
            for piece in self.within(ref, marker, 10) if ref.roll(marker.id, "roll to pull") >= 16 else ():
                if not (tested := harm.test(ref, piece, Stat.WILL, 12, name="Will Roll against the magnet")).passed:
                    displacing.push(ref, piece, looking.heading(piece.at, site(marker)), tested.margin)

    def reached(self, ref: Referee, piece: Piece, marker: Marker) -> None:
        harm.blast(ref, piece, 4, self.name, FIERY)


class Displacer(_Breakable):
    name, count = "Displacer", 2

    def activation_begins(self, ref: Referee, piece: Piece) -> None:
        if any(each.id == piece.id for marker in ref.marked(self.kind) for each in self.within(ref, marker, 6)):
            self.wins(ref, piece)

    def wins(self, ref: Referee, piece: Piece) -> None:
        if (inches := ref.roll(piece, "roll to be displaced") - 10) > 0:
            displacing.teleport(ref, piece, looking.along(piece.at, looking.random_heading(ref, piece), inches))


class DeathRune(Feature):
    """One that has killed has the number 1."""

    name, count = "Death Rune", 5
    left = "Crumble destroys one, but Dispel and Spell Eater cannot be aimed at it."

    def turn_ends(self, ref: Referee) -> None:
        for marker in [each for each in ref.marked(self.kind) if not each.number]:
            spell = naming.spell("Strike Dead", ref.rules.content)
            spell = evolve(spell, magic=evolve(spell.magic, spares=()))
            kind, matches = CREATURE_TYPES[(ref.roll(marker.id, "roll for a type of creature") - 1) // 2]
            ref.tell(marker.id, f"strikes at {kind}")
            for piece in self.within(ref, marker, 4):
                if matches(ref, piece) and props.sees(ref, marker, piece):
                    casterless.cast(ref, self.name, spell, 14, piece)
                if not ref.playing(piece.id):
                    ref.change_marker(marker.id, number=1)


class EnergyPylon(Feature):
    """The central one is whichever is nearest to the middle of them all."""

    name, count, left = "Energy Pylon", 5, _UNBREAKABLE

    def turn_ends(self, ref: Referee) -> None:
        pylons = ref.marked(self.kind)
        if len(pylons) < 2:
            return
        central = min(pylons, key=lambda one: sum([dist(site(one), site(each)) for each in pylons]))
        pylons.remove(central)
        firing = ref.draw(None, "roll for the pylon that fires", pylons)
        ref.tell(firing.id, f"fires at {central.id}")
        for piece in selecting.still_there(ref, selecting.exposed(ref)):
            on_line = props.from_line(piece.at, site(firing), site(central)) <= piece.radius
            in_beam = on_line and piece.at.z < site(firing).z + firing.terrain[0].height
            if in_beam or self.holds(firing, piece) or self.holds(central, piece):
                harm.blast(ref, piece, 5, self.name, (*FIERY, BlowFact.AREA))


class FlameColumn(Feature):
    name, count, left = "Flame Column", 5, _UNBREAKABLE

    def reached(self, ref: Referee, piece: Piece, marker: Marker) -> None:
        if activation := activations.of(ref, piece):
            if marker.id in activation.tags:
                return
            activations.tag(ref, piece, marker.id)
        harm.blast(ref, piece, 3, self.name, FIERY)

    activates_at = reached


class MindWiper(Feature):
    name = "Mind-Wiper"

    def moved(self, ref: Referee, piece: Piece, how: str) -> None:
        ways = ref.trail if how == "move" else ()
        if not any(self._came_near(marker, ref[piece.id], ways) for marker in ref.marked(self.kind)):
            return
        near = [each for each in selecting.exposed(ref) if each.id == piece.id]
        if not near or near[0].side is None:
            return
        facts = Fact.RESISTING, "spell:mindcontrol"
        view = ref.kit(near[0]).view.sheet.view(*facts)
        if view.flagged(Flag.CASTS) or view.flagged(Flag.SPELL_PROOF):
            return
        if not harm.test(ref, piece, Stat.WILL, 14, *facts, name="Will Roll against the Mind-Wiper").passed:
            casterless.madden(ref, piece, "Mind-Wiped")

    def _came_near(self, marker: Marker, piece: Piece, legs: Iterable[Leg]) -> bool:
        centre, reach = site(marker), 6 + marker.radius + piece.radius
        entered = (placing.entry(leg.start, leg.end, centre, reach) is not None for leg in legs)
        return props.gap(marker, piece) <= 6 or any(entered)


class Turbine(Feature):
    name = "Turbine"
    left = "the source gives its arcs no width or range. Here each is half of all that is in its line of sight."

    def turn_ends(self, ref: Referee) -> None:
        for marker in ref.marked(self.kind):
            east, north, _ = looking.random_heading(ref, marker.id)
            if ref.roll(marker.id, "roll to start") < 11:
                continue
            seen = [each for each in selecting.exposed(ref) if props.sees(ref, marker, each)]
            for piece in selecting.still_there(ref, seen):
                x, y, _ = looking.heading(site(marker), piece.at)
                in_front = x * east + y * north >= 0
                self._blow(ref, piece, *((10, (x, y, 0.0)) if in_front else (6, (-x, -y, 0.0))))

    def _blow(self, ref: Referee, piece: Piece, bonus: int, way: Heading) -> None:
        spell = naming.spell("Push", ref.rules.content)
        deeds = tuple([evolve(each, amount=bonus) for each in spell.magic.deeds])
        spell = evolve(spell, magic=evolve(spell.magic, deeds=deeds))
        move = casterless.cast(ref, self.name, spell, spell.casting_number, piece).get("move")
        if move and move.inches:
            displacing.push(ref, piece, way, move.inches)

    def reached(self, ref: Referee, piece: Piece, marker: Marker) -> None:
        harm.attack(ref, piece, 8, self.name)
        if ref.playing(piece.id):
            displacing.push(ref, piece, looking.random_heading(ref, piece), 3)
