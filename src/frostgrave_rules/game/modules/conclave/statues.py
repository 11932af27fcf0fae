"""Gem statues: prying one's gems loose brings riches or ruin."""

from collections.abc import Callable, Iterator
from functools import partial

from frostgrave_rules.game import activations, arriving, harm, selecting
from frostgrave_rules.game.actions import Action
from frostgrave_rules.game.activations import Cost
from frostgrave_rules.game.hooks import Hooks
from frostgrave_rules.game.magic.effects import put_under
from frostgrave_rules.game.modules import casterless, props
from frostgrave_rules.game.modules.rows import leaving, row_of
from frostgrave_rules.game.objectives import aimed_at, offers_at, site
from frostgrave_rules.game.referee import Referee
from frostgrave_rules.game.selecting import is_spellcaster
from frostgrave_rules.game.state import Piece
from frostgrave_rules.model.clauses import Fact
from frostgrave_rules.model.words.blows import BlowFact
from frostgrave_rules.table.terrain import Point

STATUE, PRY, SOURCE = "gem_statue", "pry gems", "Gem statues"
LOOSE_ON, KNACKS = 11, {"Thief": 1, "Treasure Hunter": 2}
BLAST, BLAST_REACH, GOLD_A_PIP, EXPERIENCE = 5, 3.0, 20, 100
_WHY = "a statue's gems"


def _overcome(ref: Referee, piece: Piece, at: Point) -> None:
    if is_spellcaster(piece):
        activations.finish(ref, piece)
        put_under(ref, piece, "Overcome")
    else:
        casterless.madden(ref, piece, "Gem-Maddened")


def _wraith(ref: Referee, piece: Piece, at: Point) -> None:
    arriving.bring(ref, "Wraith", at, SOURCE)


def _explode(ref: Referee, piece: Piece, at: Point) -> None:
    near = selecting.near(ref, at, BLAST_REACH + props.PROP_RADIUS)
    harm.attack_each(ref, near, BLAST, SOURCE, (Fact.SHOT, BlowFact.AREA))


def _animate(ref: Referee, piece: Piece, at: Point) -> None:
    size = row_of(ref.roll(None, "roll for the statue's size"), ((10, "Medium"), (20, "Large")))
    arriving.bring(ref, f"{size} Construct", at, SOURCE)


def _gold(ref: Referee, piece: Piece, at: Point) -> None:
    ref.award(piece.side, _WHY, once=False, gold=GOLD_A_PIP * ref.roll(piece, "roll for their worth"))


def _reward(ref: Referee, piece: Piece, at: Point, **reward: object) -> None:
    ref.award(piece.side, _WHY, once=False, **reward)


ROWS: tuple[tuple[int, Callable[[Referee, Piece, Point], None]], ...] = (
    (2, _overcome),
    (4, _wraith),
    (6, _explode),
    (8, _animate),
    (11, _gold),
    (14, partial(_reward, experience=EXPERIENCE)),
    (16, partial(_reward, item="Eyes of Runic Light")),
    (18, leaving(SOURCE, "the wizard of the figure that pried the gems gains a level and a random spell.")),
    (20, partial(_reward, item="Eyes of Eternity")),
)


class GemStatues(Hooks):
    def game_begins(self, ref: Referee) -> None:
        props.put_props(ref, STATUE, ref.rules.options.gem_statues)

    def specials(self, ref: Referee, piece: Piece) -> Iterator[Action]:
        return offers_at(ref, piece, STATUE, PRY)

    def special(self, ref: Referee, piece: Piece, action: Action) -> None:
        activations.spend(ref, piece, Cost.ACTION)
        if ref.roll(piece, "roll to pry the gems") + KNACKS.get(piece.figure.type.name, 0) >= LOOSE_ON:
            ref.remove_marker(statue := aimed_at(ref, action))
            row_of(ref.roll(piece, "roll for the gems"), ROWS)(ref, piece, site(statue))


HOOKS = (GemStatues(),)
