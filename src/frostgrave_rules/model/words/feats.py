"""The words for how a mutant moves, and for what it can do so many times in a game."""

from enum import StrEnum


class FeatQuantity(StrEnum):
    SHORTER_JUMPS = "shorter_jumps"  # inches off the furthest that it can jump across
    GIRTH = "girth"  # the half inches of opening that it needs, if it `seeps`
    GRASP = "grasp"  # from how far it can pick up treasure
    FEARS_HEIGHTS = "fears_heights"  # the target number of a Will Roll to climb more than an inch off the ground
    HEARD_FROM = "heard_from"  # within so many inches it is not `unseen`
    TETHER = "tether"  # on an item that brings a creature: how far from the bearer that will go


class FeatFlag(StrEnum):
    PASSES = "passes"  # a Stat Roll, without making it
    ALWAYS_SEEN = "always_seen"  # nothing makes it `unseen`
    IN_GAME = "in_game"  # from an aura, to turn off the clauses that stand in for auras in a lone fight
    UNENCUMBERED = "unencumbered"  # treasure costs it no Fight
    UNSLOWED = "unslowed"  # nor Move in first edition, which ignores `light_treasure`
    REBUFFS = "rebuffs"  # when it `stands_firm` in a fight, its foe steps back instead
    STRIKES_AGAIN = "strikes_again"  # a free attack on a foe that it beats, once in an activation
    BOWLS_OVER = "bowls_over"  # a free attack on moving into combat, and on a second foe if it wins
    LINGERS = (
        "lingers"  # in place of falling, it has 1 Health and the condition that is named after this clause's source
    )
    SPENT_LIFE = "spent_life"  # its Health stands for 0, so a game's report has it among the fallen
    KEEPS_TAME = "keeps_tame"  # on an item that brings a creature: that goes wild when the bearer is gone


class FeatOffer(StrEnum):
    HIGHEST_FACE = "highest_face"  # a natural roll of `limit` or more becomes the die's highest
    MANY_DICE = "many_dice"  # any one of `limit` dice, but it falls afterwards if two of them match


class FeatFact(StrEnum):
    SPENT = "spent"  # the item that has the clause is out of charges
    SLIDING = "sliding"  # a move in one straight line, that no terrain or figure hinders
