"""Mimics: some of the treasure tokens are alive, each in a different shape."""

from frostgrave_rules.game import arriving, extra_treasure, placing
from frostgrave_rules.game.extras.creatures.flitting import swallow, teleport_die
from frostgrave_rules.game.hooks import Hooks
from frostgrave_rules.game.referee import Referee
from frostgrave_rules.game.state import State

SHAPES = ("Chest", "Table", "Desk", "Broom", "Cabinet", "Bag", "Alembic", "Chair", "Grimoire", "Bookcase")


class Mimics(Hooks):
    def check_start(self, state: State) -> None:
        teleport_die(state.rules)

    def game_begins(self, ref: Referee) -> None:
        false, shapes, wanted = extra_treasure.decoys(ref), list(SHAPES), ref.rules.options.mimics
        tokens = [each for each in ref.tokens if each.loose and not (each.held or each.tags or each in false)]
        if len(tokens) < wanted:
            ref.list_unmodelled([f"Mimics: only {len(tokens)} tokens lie free as the game begins, and not {wanted}."])
        for _ in range(min(wanted, len(tokens))):
            token = tokens.pop(ref.pick(None, "roll for the token that is a mimic", len(tokens)))
            shape = shapes.pop(ref.pick(token.id, "roll for its shape", len(shapes)))
            if mimic := placing.arrive(ref, arriving.fresh(f"{shape} Mimic", ref.rules), token.at, source="Mimics"):
                swallow(ref, mimic, token)


HOOKS = (Mimics(),)
