"""Casting Roll Criticals."""

from enum import StrEnum

from attrs import frozen

from frostgrave_rules.model.clauses import Clause
from frostgrave_rules.model.entries import Entry
from frostgrave_rules.model.lasting import Lasting
from frostgrave_rules.model.magic import Deed

_OF_CAMPAIGN = "experience doubles writes repairs spoils_scroll favours injures lends deepens".split()  # noqa: SIM905
_OF_TABLE = """strays throws leeway reaims again radius size uncounted unravels play brings dismisses burns calls
    all_round bounty under afflicts spawns shifts lures roams returns_on free_action""".split()  # noqa: SIM905


class Stray(StrEnum):
    """Whom a failed spell falls on."""

    NEAREST_FRIEND = "nearest_friend"
    FRIEND = "friend"  # a random one
    FRIEND_IN_SIGHT = "friend_in_sight"
    ENEMY_IN_SIGHT = "enemy_in_sight"
    FRIENDS_IN_RANGE = "friends_in_range"
    NEAREST_BEARER = "nearest_bearer"  # the nearest friend with treasure
    AS_AIMED = "as_aimed"
    OPPONENT = "opponent"  # who counts as having cast it
    UNDERFOOT = "underfoot"  # the caster's own place


@frozen(kw_only=True, cache_hash=True)
class Twist:
    """How a casting differs from the usual one."""

    text: str = ""
    left: str = ""
    """What of that is left to the players."""
    later: str = ""
    """What of it only a game or a campaign applies, where no other word says so."""
    casts: bool = False
    """For a failure: whether the spell, changed as below, still reaches its targets."""
    rebounds: bool = False
    """For a failure: whether it is cast on its caster instead."""
    strays: Stray | None = None
    """Only a game can tell who that is."""
    attack: int = 0
    """Added to the spell's attacks; `inches` likewise to its moves."""
    inches: int = 0
    radius: float | None = None
    """Of its area, on the table."""
    range: float | None = None
    size: tuple[float, ...] = ()
    play: str = ""
    """In place of the spell's, on the table."""
    clauses: tuple[Clause, ...] = ()
    """The caster's, while the spell works on a target; `foe_clauses` are that target's."""
    foe_clauses: tuple[Clause, ...] = ()
    unresisted: bool = False
    only_twenty: bool = False
    """Whether it takes a natural 20 to resist."""
    strong_will: int | None = None
    """A target with this much Will resists as usual, and has `to_strong` done in place of the spell's deeds."""
    to_strong: tuple[Deed, ...] = ()
    leeway: int = 0
    """A friend takes the usual spell, whose move can be this many inches longer or shorter."""
    burns: int = 0
    """The damage of a wall or of ground that it makes."""
    all_round: bool = False
    """Whether an eye that it makes sits on top of its terrain, and sees every way."""
    uncounted: bool = False
    """Whether what it makes is outside the caster's limit."""
    endures: bool = False
    """Whether that is also never rolled for."""
    reaims: bool = False
    """Whether it can be aimed afresh, as changed."""
    again: bool = False
    """Whether it can then be aimed a second time, with no roll."""
    throws: float = 0
    """How far those whom it hits are thrown from its centre."""
    calls: str = ""
    """A creature that joins the caster, where the spell was aimed; on a failure, a wild one, `calls_at` inches off."""
    calls_at: float = 0
    opponent_places: bool = False
    """Whether an opponent places what it `calls`, at least `calls_at` inches off; or aims it, if it `strays`."""
    optional: bool = False
    """Whether that opponent may decline."""
    caster_places: bool = False
    """Whether the caster can pick its point afresh."""
    or_brings: str = ""
    """A creature that the caster may have in place of the usual one."""
    under: str = ""
    """In place of the effect that what it brings arrives with."""
    attribute: str = ""
    """The table that gives a trait to its target, or to what it brings."""
    afflicts: str = ""
    """What a spellcaster or captain that it fells has after the game; or a spellcaster that its `lasting` fells."""
    spawns: str = ""
    """A wild creature that appears where it was aimed, as each later turn begins."""
    shifts: float = 0
    """How far the caster can move the circle that it makes."""
    lures: float = 0
    """How far the wild figures that it would keep out move towards the caster."""
    bends: bool = False
    """Whether the line that it makes can turn one corner."""
    brittle: int = 0
    """The highest roll on which what it makes falls, when that is first stepped on."""
    roams: bool = False
    """Whether the caster and one friend can move to anywhere."""
    returns_on: int = 0
    """The caster leaves the table, and is back on this roll or more, made as each turn begins."""
    free_action: bool = False
    """Whether the figure that it moves then takes an action."""
    hands_over: bool = False
    """Whether a friend can pick up the token that it moves."""
    bounty: tuple[int, ...] = ()
    """The experience for each figure that it fells, and the most in all."""
    free: bool = False
    """Whether the spell's own cost in Health is waived."""
    instead: tuple[Deed, ...] | None = None
    """In place of the spell's deeds. On a failure, its lasting effect goes too."""
    also: tuple[Deed, ...] = ()
    lasting: Lasting | None = None
    """In place of the spell's."""
    gives: Lasting | None = None
    """A further effect for each target that the spell takes hold of."""
    brings: Lasting | None = None
    """Laid on the creature that it brings."""
    dismisses: bool = False
    """Whether all that the caster has put on the table with this spell is removed."""
    unravels: bool = False
    """Whether every spell that the caster has in play ends."""
    suffers: tuple[Deed, ...] = ()
    """Done to the caster."""
    caster_gets: Lasting | None = None
    """If it names a spell, that is this one."""
    at_random: bool = False
    """Whether it names a random one of the caster's spells instead."""
    disarms: bool = False
    """Whether a target loses all its mundane weapons and shields; on a failure, the caster a random such weapon."""
    poisons_caster: bool = False
    actions: int = 0
    """More for the caster in this activation."""
    experience: int = 0
    """More for the wizard. This and the rest are for a campaign."""
    doubles: bool = False
    """Whether it makes two of its item."""
    writes: str = ""
    """The kind of scroll that it makes."""
    repairs: int = 0
    """Gold to be paid."""
    spoils_scroll: bool = False
    """Whether a random one in the vault is lost."""
    favours: tuple[Lasting, ...] = ()
    """One of these, as the caster picks, is laid on the member that it brings or cures."""
    injures: Lasting | None = None
    """Its patient rolls for a permanent injury. If the patient is dead, the caster has this instead."""
    lends: str = ""
    """In the next game an opponent can have the "same" figure that was tried for, or "any" that the spell brings."""
    deepens: bool = False
    """Whether the treasure that it foresees is rolled for once more."""

    @property
    def needs_campaign(self) -> bool:
        return any(getattr(self, word) for word in _OF_CAMPAIGN)

    @property
    def needs_table(self) -> bool:
        return any(getattr(self, word) for word in _OF_TABLE)


@frozen(kw_only=True, cache_hash=True, repr=False)
class Critical(Entry):
    """What a natural 20 and a natural 1 do to the spell of the same name."""

    success: Twist = Twist()
    failure: Twist = Twist()
