"""Sacred flames: nothing hurts the Betrayer Prince until the last is put out."""

from collections.abc import Iterator

from frostgrave_rules.game import activations, arriving, harm
from frostgrave_rules.game.actions import Action
from frostgrave_rules.game.activations import Cost
from frostgrave_rules.game.hooks import Hooks
from frostgrave_rules.game.magic.effects import condition
from frostgrave_rules.game.modules import props
from frostgrave_rules.game.objectives import aimed_at, offers_at
from frostgrave_rules.game.referee import Referee
from frostgrave_rules.game.state import Piece
from frostgrave_rules.model.clauses import Fact
from frostgrave_rules.model.entries import Entry
from frostgrave_rules.model.stats import Stat
from frostgrave_rules.resolve.stat_rolls import take, test_of

PRINCE, FLAME, PUT_OUT = "The Betrayer Prince", "sacred_flame", "put out flame"
TARGET, BURN = 12, 2


def _masters(ref: Referee, piece: Piece) -> bool:
    """It can be empowered as a roll against a spell can, but has none of the bonuses to one."""
    test = test_of(ref.rules, ref.who(piece), ref.felt(piece), Stat.WILL, name="Will Roll against the flame")
    tested = take(ref.chance, test._replace(view=test.view._replace(facts=test.view.facts | {Fact.RESISTING})), TARGET)
    harm.update(ref, tested.figure)
    return tested.passed


class SacredFlames(Hooks):
    def game_begins(self, ref: Referee) -> None:
        props.put_props(ref, FLAME, ref.rules.options.sacred_flames)
        if all(each.figure.type.name != PRINCE or each.member for each in ref.on_table):
            for at in props.places(ref, "Betrayer Prince"):
                arriving.bring(ref, PRINCE, at, "Sacred Flames")

    def situation(self, ref: Referee, piece: Piece) -> Iterator[Entry]:
        if piece.figure.type.name == PRINCE and ref.marked(FLAME):
            yield condition("Sacred Flame", ref.rules)

    def specials(self, ref: Referee, piece: Piece) -> Iterator[Action]:
        return offers_at(ref, piece, FLAME, PUT_OUT)

    def special(self, ref: Referee, piece: Piece, action: Action) -> None:
        activations.spend(ref, piece, Cost.ACTION)
        if _masters(ref, piece):
            ref.tell(piece, f"puts out {action.target}")
            ref.remove_marker(aimed_at(ref, action))
        elif ref.playing(piece.id):
            harm.hurt(ref, piece, BURN, "Sacred Flame")


HOOKS = (SacredFlames(),)
