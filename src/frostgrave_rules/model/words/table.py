"""The supplements' words for what figures can do on the table."""

from enum import StrEnum


class TableQuantity(StrEnum):
    """Where the clause is on an item with charges, each use spends one."""

    RUN = "run"  # inches of Run For It!
    LEAP = "leap"  # inches of a move that can be leapt
    POUNCE = "pounce"  # from how far it can force combat
    WARDS = "wards"  # how far off it keeps a foe
    SHOT_FROM = "shot_from"  # `at_most`: from how far it can be shot at
    FORESIGHT = "foresight"  # what it can add to an Initiative Roll
    QUICKENS_ON = "quickens_on"  # the natural Initiative Roll that gives it a third action
    TAMES_UNDER = "tames_under"  # a foe that it beats joins it, if its Fight and Will are both less than this
    AGAINST_TRAPS = "against_traps"  # added to a Stat Roll that a trap calls for
    SHORTER_FALLS = "shorter_falls"  # inches that are not counted
    TRAP_ROLLS = "trap_rolls"  # how many more Initiative Rolls serve a figure that `springs_traps`
    SETS_TRAPS = "sets_traps"  # how many it can lay in a game
    PASSAGE_ROLLS = "passage_rolls"  # likewise for one that `finds_passages`
    EXPLODES_ON = "explodes_on"  # on an item that moves its user: a d20 of this or less destroys it, and maims
    NIGHT_VISION = "night_vision"  # how much further it sees underground
    STUMBLE = "stumble"  # added to its rolls on the Stumble Table


class TableFlag(StrEnum):
    # On an item: the terms of its `use`.
    USED_FREELY = "used_freely"  # it takes no action
    USED_FOR_MOVE = "used_for_move"  # it can stand in for the move
    USED_IN_COMBAT = "used_in_combat"
    TELEPORTS_INTO_COMBAT = "teleports_into_combat"
    USED_IN_PEACE = "used_in_peace"  # no enemy may be within 1"
    USED_FIRST = "used_first"  # before any action
    USED_ONCE_AN_ACTIVATION = "used_once_an_activation"
    USED_ONCE_A_TURN = "used_once_a_turn"
    USED_AT_START = "used_at_start"  # what it summons comes as the game begins
    USED_BY_ITSELF = "used_by_itself"  # when another of its clauses says so, and never as an action

    BOUNDS = "bounds"  # a whole move can be one leap
    DISENGAGES = "disengages"  # it can move out of combat
    UNFORCED = "unforced"  # nobody can force combat on it
    IGNORED = "ignored"  # by some uncontrolled creatures
    PASSED_OVER = "passed_over"  # by a creature that has another foe to attack
    INURED = "inured"  # to what scares animals
    GIVES_NO_SUPPORT = "gives_no_support"
    CHOOSES_WEAPON = "chooses_weapon"  # before each fight
    DRINKS_FREELY = "drinks_freely"
    PASSES_ITEMS = "passes_items"
    SPRINGS_NO_RUNES = "springs_no_runes"
    SPRINGS_TRAPS = "springs_traps"  # once in a game, on an Initiative Roll of 2
    FINDS_PASSAGES = "finds_passages"  # on an Initiative Roll of 19
    STANDS_FIRM = "stands_firm"  # against a push
    REROLLS_DIRECTION = "rerolls_direction"
    BEACON = "beacon"  # its wizard can teleport to it
    TWINNED = "twinned"  # it can change places with a friend that is too
    MOUNTED = "mounted"
    STEED = "steed"  # a horse with no rider, which its player does not activate
    HAS_HORSE = "has_horse"  # either of those
    TACK = "tack"  # on an item: it is the horse's, rather than the rider's
