"""The Destiny Stone duel: two wizards bid in secret for a bonus to a Casting Roll."""

from frostgrave_rules.errors import BadArgument
from frostgrave_rules.game import harm
from frostgrave_rules.game.hooks import Hooks
from frostgrave_rules.game.magic.effects import put_under
from frostgrave_rules.game.referee import Referee
from frostgrave_rules.game.state import Piece, State
from frostgrave_rules.model.figures import FigureKind
from frostgrave_rules.resolve.changes import Change

SOURCE, KEEP = "Destiny Stones", "none"
BEATS = {"red": "yellow", "yellow": "blue", "blue": "red"}
DAMAGE = PRICE = 2


def _seize(ref: Referee, wizard: Piece) -> None:
    question = f"pay {PRICE} Health for +6 to a Casting Roll?"
    if wizard.figure.health > PRICE and ref.ask(wizard, "destiny_price", question, (True, False)):
        harm.change(ref, wizard, Change(damage=PRICE))
        put_under(ref, wizard, "Seized Destiny")


class DestinyStones(Hooks):
    def check_start(self, state: State) -> None:
        if len(state.warbands) != 2:
            raise BadArgument(f"destiny_stones is for two players, not {len(state.warbands)}")

    def game_begins(self, ref: Referee) -> None:
        ref.list_unmodelled([f"{SOURCE}: the source does not say how many each wizard has. Here they never run out."])

    def turn_begins(self, ref: Referee) -> None:
        wizards = [each for each in ref.on_table if each.figure.type.kind is FigureKind.WIZARD and each.member]
        if [each.side for each in wizards] not in ([0, 1], [1, 0]):
            return
        # Nothing is told until both have answered.
        bids = [str(ref.ask(each, "destiny_stone", "spend which stone?", (KEEP, *BEATS))) for each in wizards]
        for wizard, ours, theirs in zip(wizards, bids, reversed(bids), strict=True):
            ref.tell(wizard, "spends no stone" if ours == KEEP else f"spends a {ours} stone")
            if KEEP not in bids:
                put_under(ref, wizard, "Shared Destiny")
                if BEATS[theirs] == ours:
                    harm.hurt(ref, wizard, DAMAGE, SOURCE)
            elif ours == theirs:
                put_under(ref, wizard, "Withheld Destiny")
            elif ours != KEEP:
                _seize(ref, wizard)


HOOKS = (DestinyStones(),)
