"""The dark, and how treasure and creatures are placed in it."""

from math import dist

from frostgrave_rules.game import setting_up
from frostgrave_rules.game.hooks import Hooks, Placement
from frostgrave_rules.game.modules import displacing
from frostgrave_rules.game.modules.conclave.night import SPRAYED, glows
from frostgrave_rules.game.referee import Referee
from frostgrave_rules.game.siting import choose_place, sites
from frostgrave_rules.game.standard import Standard
from frostgrave_rules.game.state import Piece, Token
from frostgrave_rules.model.figures import Figure
from frostgrave_rules.model.options.dungeons import DARK, DEEP_DARK
from frostgrave_rules.model.words.table import TableQuantity
from frostgrave_rules.table.terrain import Point

SIGHT, GLOWING = {DARK: 20, DEEP_DARK: 16}, 24
ENCOUNTER_FROM, PASS = 14, "pass"


def _shares_out_treasure(ref: Referee) -> bool:
    """A scenario keeps its own way of placing."""
    return isinstance(ref.scenario, Standard) and bool(ref.order)


def _move_token(ref: Referee, player: int, token: Token, rule: Placement) -> None:
    tokens, ref.tokens = ref.tokens, tuple([each for each in ref.tokens if each is not token])
    places = [token.at, *[at for at in setting_up.sites(ref, rule) if at != token.at]]
    ref.tokens = tokens
    displacing.put_token(ref, token.id, choose_place(ref, player, f"where does {token.id} go?", places))


def _beats_level(ref: Referee, players: list[int]) -> int:
    """Whose roll is furthest above its wizard's level. Those who tie roll again."""
    margins = {each: ref.roll(each, "roll to place the creature") - ref.warbands[each].level for each in players}
    best = [each for each in players if margins[each] == max(margins.values())]
    return best[0] if len(best) == 1 else _beats_level(ref, best)


class Exploring(Hooks):
    dark = True

    def sight_between(self, ref: Referee, piece: Piece, target: Piece | Point) -> float:
        usual = GLOWING if glows(target) or glows(target, SPRAYED) else SIGHT[ref.rules.options.underground]
        return ref.kit(piece).plus(usual, TableQuantity.NIGHT_VISION)

    def table_is_set(self, ref: Referee) -> None:
        if _shares_out_treasure(ref):
            placer = setting_up.roll_off(ref, tuple(range(len(ref.warbands))), "roll to place the treasure")[0]
            ref.order = (placer,) * len(ref.order)
            ref.list_unmodelled(["Treasure underground: the source does not say what follows a veto of the layout."])

    def treasure_is_down(self, ref: Referee) -> None:
        if not _shares_out_treasure(ref):
            return
        players, rules = len(ref.warbands), ref.scenario.treasure_placements(ref)
        placed = [each.id for each in ref.tokens if not each.central][: len(ref.order)]
        for player in [each for each in range(players) if each != ref.order[0]]:
            id = str(ref.ask(player, "move_treasure", "move which token?", (PASS, *placed)))
            if token := ref.token(id):
                _move_token(ref, player, token, rules[placed.index(id) // players])

    def encounter_target(self, ref: Referee) -> int:
        return ENCOUNTER_FROM

    def encounter_site(self, ref: Referee, creatures: list[Figure], looting: bool) -> Point | None:
        """The source sets no bounds on the place. By default it is the nearest to a rival."""
        if not looting or not (places := sites(ref)):
            return None
        player = _beats_level(ref, list(range(len(ref.warbands))))
        rivals = [each.at for each in ref.on_table if each.side not in (player, None)] or [ref.centre]
        places.sort(key=lambda at: min([dist(at, each) for each in rivals]))
        ref.list_unmodelled(["Encounters underground: the source does not say where a creature can be placed."])
        return choose_place(ref, player, "where does the creature appear?", places)
