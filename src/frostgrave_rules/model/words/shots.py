"""The supplements' words for shooting."""

from enum import StrEnum


class ShotQuantity(StrEnum):
    SHOT_RANGE = "shot_range"  # gives a trait or a creature a shooting attack of its own
    SHOT_BONUS = "shot_bonus"  # stands in for Shoot
    SHOT_COST = "shot_cost"  # Health that the shooter gives up
    SPREAD = "spread"  # half inches from the target within which everyone is attacked
    PIERCES = "pierces"  # how many figures behind the target are attacked too
    SPOT_ROLL = "spot_roll"  # it is aimed at a spot, with a Shoot Roll against this
    MISFIRES_ON = "misfires_on"  # how many of the lowest natural rolls are misfires
    MISFIRE_ROLL = "misfire_roll"
    BURST = "burst"  # a misfire: the bonus of an attack on the shooter
    DIN_RADIUS = "din_radius"  # everyone this near the shooter makes a Will Roll ...
    DIN_AGAINST = "din_against"  # ... against this ...
    DIN_DAMAGE = "din_damage"  # ... or takes this
    STUCK_AT = "stuck_at"  # it has no actions unless it passes a Fight Roll against this
    BAITS_WITHIN = "baits_within"  # wild animals this near go for it first
    COVETS = "covets"  # it must go for loose treasure that it sees this near, as it activates
    SNEAKS = "sneaks"  # how far it can move as a game begins, to where no enemy sees it ...
    SNEAKS_CLEAR = "sneaks_clear"  # ... and no treasure is this near
    SNEAKS_FREELY = "sneaks_freely"  # further than this lays on it the condition of its source's name
    DECOY_ON = "decoy_on"  # a shot at it misses on a d20 of this or less, which is rolled first
    DRAWS_SHOTS = "draws_shots"  # a shot at a figure this near comes at it instead
    DEFLECTS_ON = "deflects_on"  # on this d20 or more, it can turn a shot on another figure that it sees


class ShotFlag(StrEnum):
    # Of the entry itself, whoever carries it.
    HAND_TO_HAND = "hand_to_hand"  # a missile weapon that can be fought with too
    MISSILE_WEAPON = "missile_weapon"  # its shots count as a bow's do, though it is of another kind
    LIMITED_SHOTS = "limited_shots"  # each shot with it uses a charge
    GUNPOWDER = "gunpowder"  # a firearm
    FITTING = "fitting"  # each copy improves one firearm
    AXE_HEAD = "axe_head"  # a firearm that serves as a dagger serves as a hand weapon
    SPARE_BARREL = "spare_barrel"  # a fitting whose charge is a second shot
    DECLARABLE = "declarable"  # it can be named as ammunition, and is not used up; it spends a charge if it has any
    RECOVERED = "recovered"  # ammunition that is found again after the game
    RUNS_OUT = "runs_out"  # it is useless once its charges are gone
    YIELDS_TO_WIND = "yields_to_wind"  # a table-wide Shoot penalty that does not add to another
    BREAKABLE = "breakable"  # a mutant's part that can be lost for the rest of a game
    # Of a figure.
    SPURNS_COVER = "spurns_cover"
    DEFLECTS_WILDLY = "deflects_wildly"  # it has no say in where a shot is turned
    NIGHT_EYES = "night_eyes"  # darkness does not shorten its sight
    SHADED = "shaded"  # it is out of the daylight
    CURLED = "curled"  # it cannot handle treasure, or shoot even by magic
    WEAK_ARMS = "weak_arms"  # treasure costs it twice the Fight
    SHRUNKEN = "shrunken"
    ENGAGED_ON_SIGHT = "engaged_on_sight"  # a move into combat with it must start within its `seen_from`
    FEARLESS = "fearless"  # it needs no roll against `dread`
    SHUNNED = "shunned"  # an uncontrolled creature moves towards anyone else that it can
    SCENTED = "scented"  # it `baits_within` without being seen
    # Of a misfire.
    FOULED = "fouled"  # it stays on the firearm until an action is spent on it
    WILD_SHOT = "wild_shot"
    WRECKED = "wrecked"
    # Of a shot.
    AGAINST_WILL = "against_will"  # the target rolls with Will
    IGNORES_COVER = "ignores_cover"  # and intervening terrain
    IGNORES_WIND = "ignores_wind"  # that is, table-wide Shoot penalties
    SEES_UNSEEN = "sees_unseen"
    THROUGH_WALLS = "through_walls"
    FREES = "frees"  # damage ends any control of the target
    SNATCHES = "snatches"  # a hit makes the target drop its treasure
    CRUMBLES = "crumbles"  # it is shot only at terrain, which gives way
    HOLDS_STILL = "holds_still"  # the shooter cannot move afterwards
    SHOOTS_THEN_CLOSES = "shoots_then_closes"  # a wild creature goes on with its activation


class ShotFact(StrEnum):
    OWN_SHOT = "own_shot"  # the entry that has the clause is what is shot, or shot with
    DECLARED = "declared"  # the entry that has the clause was named as ammunition
    ARROW_SHOT = "arrow_shot"  # from a bow or crossbow, and no other missile weapon
    FIREARM = "firearm"
    CLOSE_RANGE = "close_range"  # within half the weapon's range
    HASTY = "hasty"
    BY_FIGURE = "by_figure"  # as opposed to a trap or a scenario
    PLAIN_SHOT = "plain_shot"  # the shooter asked for plain ammunition
