"""The cracks that change magic, or let something through."""

from functools import lru_cache
from math import dist

from attrs import evolve

from frostgrave_rules._names import key
from frostgrave_rules.catalog import naming
from frostgrave_rules.game import arriving, bounds, harm, looking, placing, selecting
from frostgrave_rules.game.bounds import is_off_table
from frostgrave_rules.game.magic.effects import condition, put_under
from frostgrave_rules.game.modules import casterless, displacing
from frostgrave_rules.game.modules.cracks import crack
from frostgrave_rules.game.modules.cracks.upheavals import random_midline
from frostgrave_rules.game.objectives import site
from frostgrave_rules.game.referee import TOUCHING, Referee
from frostgrave_rules.game.state import Piece
from frostgrave_rules.game.treasure import TOKEN_RADIUS
from frostgrave_rules.model.clauses import Clause, Fact, Quantity, Verb
from frostgrave_rules.model.entries import Entry
from frostgrave_rules.model.rules import Ruleset
from frostgrave_rules.model.stats import Stat
from frostgrave_rules.model.words.blows import BlowFact
from frostgrave_rules.table import space
from frostgrave_rules.table.terrain import Point, Shape, Terrain

WAVE, SCHOOL = "null_wave", "crack_school"
"""The kinds of the markers that hold for the turn in which they are made."""
SURGE, EBB = "Surging School", "Ebbing School"
STILLED_BELOW, SURGE_DAMAGE = 12, 2
BALL_REACH, BALL_ATTACK = 4.0, 3
PORTAL_RADIUS, VOID_RADIUS, VOID_ATTACK = 1.0, 1.5, 10


def is_null(ref: Referee) -> bool:
    return any(each.turn == ref.turn for each in ref.marked(WAVE))


def null_wave(ref: Referee) -> None:
    ref.add_marker(WAVE)
    casterless.end_every_spell(ref)
    for piece in [each for each in selecting.figures(ref) if selecting.is_any(ref, each, "undead", "construct")]:
        if not harm.test(ref, piece, Stat.WILL, STILLED_BELOW, name="Will Roll against the null wave").passed:
            put_under(ref, piece, "Stilled by a Null Wave")


@lru_cache(maxsize=256)
def _school(roll: int, rules: Ruleset) -> str:
    return naming.roll_table("Random School of Magic", rules.content).read(roll)[0]


def _belongs(piece: Piece, school: str) -> bool:
    return piece.figure.school is not None and piece.figure.school.name == school


def roll_school(ref: Referee) -> str:
    for marker in ref.marked(SCHOOL):
        ref.remove_marker(marker)
    marker = ref.add_marker(SCHOOL, number=ref.roll(None, "roll for a school of magic"))
    school = _school(marker.number, ref.rules)
    ref.tell(crack.name(crack.number(ref)), f"falls on the {school} school")
    return school


def ebb(ref: Referee) -> None:
    roll_school(ref)


def surge(ref: Referee) -> None:
    school = roll_school(ref)
    for piece in [] if ref.rules.options.cracks_go_by_spell else ref.on_table:
        if _belongs(piece, school):
            harm.hurt(ref, piece, SURGE_DAMAGE, f"from the {SURGE}")


@lru_cache(maxsize=64)
def _for_spells(name: str, school: str, rules: Ruleset) -> Entry:
    entry = condition(name, rules)
    cost = [Clause(verb=Verb.ADD, to=Quantity.CASTING_COST, amount=SURGE_DAMAGE)] if name == SURGE else []
    clauses = [evolve(each, when=(*each.when, f"school:{key(school)}")) for each in (*entry.clauses, *cost)]
    return evolve(entry, clauses=tuple(clauses))


def of_school(ref: Referee, piece: Piece, name: str) -> list[Entry]:
    """What this turn's school does to a figure."""
    schools = [_school(each.number, ref.rules) for each in ref.marked(SCHOOL)]
    if ref.rules.options.cracks_go_by_spell:
        return [_for_spells(name, school, ref.rules) for school in schools]
    return [condition(name, ref.rules) for school in schools if _belongs(piece, school)]


def ball_of_energy(ref: Referee) -> None:
    line, source = random_midline(ref), crack.name(crack.number(ref))
    near = [each for each in selecting.tangible(ref) if looking.apart(each, line(each.at)) <= BALL_REACH]
    harm.attack_each(ref, near, BALL_ATTACK, source, (Fact.ELEMENTAL, Fact.MAGIC, BlowFact.AREA))


def _put_disc(ref: Referee, at: Point, radius: float) -> None:
    """Whatever it comes down on is moved just clear."""
    disc = Terrain(shape=Shape.CYLINDER, at=at, length=2 * radius, height=crack.SKY_HIGH, climbable=False)
    ref.tell(ref.add_marker(crack.DISC, at=at, radius=radius, terrain=(disc,)).id, f"is at {at}", "arrival")

    def clear(of: Point, wide: float) -> Point:
        beside = looking.along(at._replace(z=of.z), looking.heading(at, of), radius + wide + TOUCHING / 2)
        return bounds.on_the_table(ref, beside, 0.0)

    with displacing.all_at_once(ref):
        for piece in [each for each in ref.on_table if not space.fits(ref.table, each.body)]:
            there = clear(piece.at, piece.radius)
            displacing.put_down(ref, piece, placing.room_for(ref, piece, there) or there._replace(z=0.0))
    for token in ref.tokens:
        if dist(token.at[:2], at[:2]) < radius + TOKEN_RADIUS:
            displacing.put_token(ref, token.id, clear(token.at, TOKEN_RADIUS))


def open_portal(ref: Referee) -> None:
    inches = ref.roll(None, "roll for the portal's distance") / 2
    at = looking.along(ref.centre, looking.random_heading(ref, None), inches)
    _put_disc(ref, bounds.on_the_table(ref, at, PORTAL_RADIUS), PORTAL_RADIUS)
    let_hrut_in(ref)


def let_hrut_in(ref: Referee) -> None:
    for portal in ref.marked(crack.DISC):
        at = looking.along(site(portal), looking.random_heading(ref, None), portal.radius + 0.5)
        arriving.bring(ref, "Hrut Warrior", bounds.on_the_table(ref, at), crack.name(crack.number(ref)))


def move_void(ref: Referee) -> None:
    """It begins at the centre, and harms only what it touches where it stops."""
    start, source = ref.centre, crack.name(crack.number(ref))
    for disc in ref.marked(crack.DISC):
        start = site(disc)
        ref.remove_marker(disc)
    inches = ref.roll(None, "roll for the disc's distance") // 3
    at = looking.along(start, looking.random_heading(ref, None), inches)
    if is_off_table(ref, at):
        crack.close(ref)
        return
    reach = VOID_RADIUS + TOUCHING
    touched = [each for each in selecting.tangible(ref) if dist(each.at[:2], at[:2]) <= reach + each.radius]
    lost = [each for each in ref.tokens if each.loose and dist(each.at[:2], at[:2]) <= reach + TOKEN_RADIUS]
    for token in lost + [token for piece in touched for token in harm.drop_treasure(ref, piece)]:
        ref.change_token(token.id, lost=True)
        ref.tell(token.id, "is destroyed", "treasure")
    harm.attack_each(ref, touched, VOID_ATTACK, source, (Fact.MAGIC, BlowFact.AREA))
    _put_disc(ref, at, VOID_RADIUS)
