"""The hooks that supplements and packs need. A game with the core book alone never imports them."""

from frostgrave_rules.game.extras import abilities, blows, casting, creatures, shots, spells, warbands

HOOKS = tuple(
    each for subject in (blows, shots, casting, spells, creatures, abilities, warbands) for each in subject.HOOKS
)
PLAYS = {**shots.PLAYS, **casting.PLAYS, **spells.PLAYS, **creatures.PLAYS, **abilities.PLAYS}
