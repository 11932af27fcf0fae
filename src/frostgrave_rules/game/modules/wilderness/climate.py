"""The dominant terrain and the weather: rolling for them, and what they do to everyone."""

from collections.abc import Iterator

from frostgrave_rules.game import activations, harm
from frostgrave_rules.game.hooks import Hooks
from frostgrave_rules.game.magic.effects import condition
from frostgrave_rules.game.modules.wilderness import land
from frostgrave_rules.game.referee import Referee
from frostgrave_rules.game.state import Piece
from frostgrave_rules.model.entries import Entry
from frostgrave_rules.model.options.table import ENCOUNTER_TABLES
from frostgrave_rules.model.options.wilderness import NONE, ROLLED, TERRAINS, WEATHERS
from frostgrave_rules.model.stats import Stat
from frostgrave_rules.model.words.wilderness import WildFlag, WildQuantity

WEATHER = "weather"
FACES_EACH, CLEAR_UP_TO = 4, 11


def _roll_weather(ref: Referee) -> None:
    number = max(ref.roll(None, "roll on the Inclement Weather Table") - CLEAR_UP_TO, 0)
    for marker in ref.marked(WEATHER):
        ref.remove_marker(marker)
    ref.add_marker(WEATHER, number=number)
    ref.tell("The weather", f"is now: {WEATHERS[number].replace('_', ' ')}")


def _roll_what_is_unknown(ref: Referee) -> None:
    if ref.rules.options.wilderness == ROLLED and not ref.marked(land.DOMINANT):
        ref.add_marker(land.DOMINANT, number=(ref.roll(None, "roll for the dominant terrain") - 1) // FACES_EACH)
        ref.tell("The dominant terrain", f"is {land.dominant(ref)}")
    if ref.rules.options.weather == ROLLED and not ref.marked(WEATHER):
        _roll_weather(ref)


def _best_guide(ref: Referee, player: int, quantity: WildQuantity) -> int:
    return max([ref.kit(each).plus(0, quantity) for each in ref.pieces.values() if each.owner == player], default=0)


class Climate(Hooks):
    def treasure_is_down(self, ref: Referee) -> None:
        _roll_what_is_unknown(ref)

    def game_begins(self, ref: Referee) -> None:
        _roll_what_is_unknown(ref)  # a position that was set out by hand has had no set-up
        for piece in ref.on_table if land.dominant(ref) != NONE else ():
            clauses = ref.kit(piece).view.sheet.clauses
            if WildQuantity.SCOUTING in clauses and WildFlag.AT_HOME not in clauses:
                ref.list_unmodelled([f"{piece}: no Terrain Expertise was chosen, so it is at home nowhere."])

    def situation(self, ref: Referee, piece: Piece) -> Iterator[Entry]:
        """Only what was rolled: what an option names is on every figure already."""
        for marker in ref.markers:
            if marker.kind == WEATHER and marker.number:
                yield condition(f"wildwoods:weather_{WEATHERS[marker.number]}", ref.rules)
            elif marker.kind == land.DOMINANT and TERRAINS[marker.number] in ENCOUNTER_TABLES:
                yield condition(f"wildwoods:wilderness_{TERRAINS[marker.number]}", ref.rules)

    def initiative_tied(self, ref: Referee) -> None:
        if ref.rules.options.weather == ROLLED:
            _roll_weather(ref)

    def initiative_bonus(self, ref: Referee, player: int) -> int:
        return _best_guide(ref, player, WildQuantity.SCOUTING)

    def activation_begins(self, ref: Referee, piece: Piece) -> None:
        cold, activation = ref.kit(piece).plus(0, WildQuantity.COLD), activations.of(ref, piece)
        if not (cold and activation and activation.actions > 1):
            return
        if not harm.test(ref, piece, Stat.WILL, cold, name="Will Roll against the cold").passed:
            ref.tell(piece, "has only one action")
            activations.change(ref, piece, actions=1, not_moving=1)

    def encounter_table(self, ref: Referee) -> str:
        return terrain if (terrain := land.dominant(ref)) in ENCOUNTER_TABLES else ""

    def game_ends(self, ref: Referee) -> None:
        for player in range(len(ref.warbands)):
            if points := _best_guide(ref, player, WildQuantity.GLEANING):
                ref.award(player, "a guide in its own terrain", supplies=points)
