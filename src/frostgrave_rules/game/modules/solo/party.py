"""The game itself: its players, its treasure, its turn, and the spells that do not last in it."""

from frostgrave_rules.errors import RuleViolation
from frostgrave_rules.game import turns
from frostgrave_rules.game.creatures import waiting
from frostgrave_rules.game.hooks import Hooks
from frostgrave_rules.game.magic import effects, fixtures
from frostgrave_rules.game.magic.uses import Use, conjured
from frostgrave_rules.game.referee import Referee
from frostgrave_rules.game.standard import Standard
from frostgrave_rules.game.state import Marker, Phase, Piece, State
from frostgrave_rules.model.sheets import starting_health
from frostgrave_rules.model.stats import Stat

RULE = "Solo play"
FIRST_PHASE = "first_creature_phase"
"""The kind of the marker that lasts for as long as that does, and then the tag of those that have had it."""
FEARSOME_FIGHT, FEARSOME_HEALTH = 5, 20
TREASURE = {1: 2, 2: 3}
"""By the number of players."""
LIMITED, ENDS_UP_TO = ("Circle of Protection", "Invisibility", "Monstrous Form", "Wall"), 10
_AFTER = {Phase.APPRENTICE: Phase.CREATURE, Phase.CREATURE: Phase.SOLDIER}


class Party(Hooks):
    def check_start(self, state: State) -> None:
        if state.rules.options.solo and len(state.warbands) not in TREASURE:
            raise RuleViolation(RULE, f"it is for one player or two, not {len(state.warbands)}")

    def table_is_set(self, ref: Referee) -> None:
        if ref.rules.options.solo and isinstance(ref.scenario, Standard):
            ref.order = ref.order[: TREASURE[len(ref.warbands)] - len(ref.tokens)]

    def game_begins(self, ref: Referee) -> None:
        if ref.rules.options.solo:
            ref.list_unmodelled([f"{RULE}: a scenario's own goals, clue markers and room cards."])
        if ref.rules.options.solo and ref.warbands[1:]:
            ref.list_unmodelled([f"{RULE}: a scenario's or a supplement's rule may still take an ally for a rival."])
            if not {"starting_gold", "most_soldiers"} <= ref.rules.changed.keys():
                ref.list_unmodelled([f"{RULE}: allies' smaller warbands; set starting_gold=200 and most_soldiers=4."])

    def next_phase(self, ref: Referee) -> bool:
        if not ref.rules.options.solo:
            return False
        if ref.phase is Phase.WIZARD:
            _begin_first_creature_phase(ref)
        elif first := ref.marked(FIRST_PHASE):
            ref.remove_marker(first[0])
            for piece in [each for each in ref.on_table if each.side is None and each.activated]:
                if _is_fearsome(ref, piece):
                    ref.tag_for_turn(piece.id, FIRST_PHASE)
            turns.begin_phase(ref, Phase.APPRENTICE)
        elif ref.phase in _AFTER:
            turns.begin_phase(ref, _AFTER[ref.phase])
        else:
            ref.phase = Phase.END_OF_TURN
        return True

    def holds_back(self, ref: Referee, piece: Piece) -> bool:
        """One that has had the first phase does not have the second, even if it has activated again since."""
        return FIRST_PHASE in piece.turn_tags or (bool(ref.marked(FIRST_PHASE)) and not _is_fearsome(ref, piece))

    def spell_landed(self, ref: Referee, use: Use, targets: list[Piece]) -> None:
        for marker in _limited(ref) if ref.rules.options.solo else ():
            ref.change_marker(marker.id, fades_on=())  # the roll here takes the place of its own

    def turn_ends(self, ref: Referee) -> None:
        if not ref.rules.options.solo:
            return
        for marker in _limited(ref):
            if ref.roll(marker.id, "roll to vanish") <= ENDS_UP_TO:
                fixtures.dismiss(ref, marker)
        for piece, effect in effects.in_play(ref):
            limited = (effect.lasting.counts_as or effect.lasting.name) in LIMITED
            if limited and ref.roll(piece, f"roll for {effect} to end") <= ENDS_UP_TO:
                effects.end(ref, piece, effect)


def _begin_first_creature_phase(ref: Referee) -> None:
    """Whatever begins with the Creature phase waits for the second."""
    if any(_is_fearsome(ref, each) for each in waiting(ref)):
        ref.add_marker(FIRST_PHASE)
        ref.phase, ref.seat, ref.led, ref.followers = Phase.CREATURE, len(ref.order), 0, ()
    else:
        turns.begin_phase(ref, Phase.APPRENTICE)


def _is_fearsome(ref: Referee, piece: Piece) -> bool:
    fight = ref.kit(piece).view.value(Stat.FIGHT)
    return fight >= FEARSOME_FIGHT or starting_health(piece.figure, ref.rules) >= FEARSOME_HEALTH


def _limited(ref: Referee) -> list[Marker]:
    return [marker for marker, spell in conjured(ref) if spell.name in LIMITED]
