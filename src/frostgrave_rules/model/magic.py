"""Spells, and what they share with potions and magic items: a description of what happens to whom."""

from enum import StrEnum

from attrs import field, frozen

from frostgrave_rules._names import key
from frostgrave_rules.model.clauses import Clause
from frostgrave_rules.model.entries import Entry
from frostgrave_rules.model.lasting import Lasting


class Category(StrEnum):
    """When and how a spell may be cast."""

    AREA_EFFECT = "area_effect"
    LINE_OF_SIGHT = "line_of_sight"
    SELF_ONLY = "self_only"
    TOUCH = "touch"
    BEFORE_GAME = "before_game"
    AFTER_GAME = "after_game"
    REACTION = "reaction"


class Aim(StrEnum):
    """Which figures magic works on."""

    NOBODY = "nobody"
    SELF = "self"
    FRIEND = "friend"  # its user, unless another is named
    OTHER = "other"
    ANY = "any"
    FOE = "foe"
    PAIR = "pair"
    BURST = "burst"  # one foe, and those around it
    AREA = "area"
    EVERYONE = "everyone"  # an area that takes in its user


class Step(StrEnum):
    """When a deed is done."""

    FIRST = "first"  # to each target, before it can resist
    EACH = "each"  # to each target that the magic takes hold of
    THEN = "then"  # once, after the targets
    ALONE = "alone"  # once, if no target was named
    FUMBLE = "fumble"  # instead of everything, on a natural 1


@frozen(kw_only=True, cache_hash=True)
class Band:
    """A row of a table that is read by the lowest number that reaches it."""

    least: int
    gives: str


@frozen(kw_only=True, cache_hash=True)
class Deed:
    """One thing that magic does. `do` names a short function; the other fields are its arguments."""

    do: str
    at: Step = Step.EACH
    amount: int = 0
    to_user: bool = False
    when: tuple[str, ...] = ()
    unless: tuple[str, ...] = ()
    facts: tuple[str, ...] = ()
    """What kind of attack it is."""
    what: str = ""
    inches: float | None = None
    text: str = ""
    bands: tuple[Band, ...] = ()
    variant: str = ""
    """The form of its spell that it belongs to, if not to all."""
    splash: int | None = None
    """What an attack has in place of `amount` against all but the first target."""
    clauses: tuple[Clause, ...] = ()
    """What its user has for the length of an attack."""


@frozen(kw_only=True, cache_hash=True)
class Resist:
    """The roll that a target makes against magic."""

    stat: str = "will"
    against: int | None = None
    """The target number, where it is not the Casting Roll."""
    optional: bool = False
    when: tuple[str, ...] = ()
    unless: tuple[str, ...] = ()


@frozen(kw_only=True, cache_hash=True)
class Variant:
    """A form of a spell that its caster declares before rolling."""

    name: str
    modifier: int = 0
    not_from_scroll: bool = False
    wizard_only: bool = False


@frozen(kw_only=True, cache_hash=True)
class OnTable:
    """What a game needs to know of some magic, beyond what a resolver does."""

    play: str = ""
    """Names the short functions that check it and carry it out."""
    side: str = ""
    """Whom it may be aimed at: a "friend", a lasting "member", an "enemy" or "no_rival". Otherwise anyone."""
    radius: float | None = None
    """Of its area about a point or a target; for a summoning, how near its caster the creature appears."""
    in_sight: bool = False
    """Whether an area takes in only those that can be seen from its centre."""
    nearest: int | None = None
    """How many figures an area about its user takes in."""
    poisons: Resist | None = None
    """The roll against the poison of a cloud."""
    direct_hit: bool = False
    """Whether a figure that stands on the centre of a blast has its cover judged from the user."""
    spares_user: bool = False
    """Whether, as a shot into its user's own combat, it falls on one of the others."""
    any_token: bool = False
    """Whether it can move a central treasure that nobody has yet picked up."""
    off_table: bool = False
    """Whether it can move a figure over the table's edge."""
    actions: int = 1
    """How many its user must have left."""
    replaces_move: bool = True
    """Whether, as a potion, it can."""
    halts: bool = False
    """Whether the figure that it moves is done for the turn."""
    once: bool = False
    """Whether a figure can take it only once in a game."""
    streak_penalty: tuple[int, ...] = ()
    """To the Casting Roll, after casting it in one turn, two turns in a row, and so on."""
    streak_damage: int = 0
    most: int | None = None
    """How many of what it brings a caster can have."""
    per_warband: bool = False
    replaces: bool = False
    """Whether a new one takes the place of the last, instead of being forbidden."""
    joins: bool = False
    """Whether what it brings fights for the caster."""
    under: str = ""
    """The lasting effect that what it brings arrives with."""
    clear_of: float | None = None
    """How far from every figure that must be."""
    peaceful: bool = False
    """Whether that must be out of combat."""
    terrain: str = ""
    size: tuple[float, ...] = ()
    """The terrain's length, width and height."""
    bars: tuple[str, ...] = ()
    """It keeps out a figure of which any of these facts holds."""
    admits: tuple[str, ...] = ()
    """...unless one of these does."""
    trigger: float | None = None
    """How near an outsider must come to set it off."""
    attack: int = 0
    facts: tuple[str, ...] = ()
    """What kind of attack that is, besides a magic one."""
    cancel: str = ""
    """As for a lasting effect."""
    fades: str = ""
    """When it is rolled for: each "turn_end", "later_turn_end" or "new_turn", or each turn's end if "unattended".
    Or it goes "with_caster", with no roll."""
    fades_on: tuple[int, ...] = ()
    """The lowest and highest rolls that end it."""
    fade_die: int = 20
    scorches: float | None = None
    """How near a figure must come, or be when it activates, to suffer its `attack`, or else its `damage`."""
    damage: int = 0
    number: int = 1
    """How many markers one casting places."""
    reaction: str = ""
    """When it can be cast out of turn: at an enemy's "approach", in "combat", at a "fall", a "casting" or a "shot"."""
    in_combat: bool = False
    """Whether a caster who is in combat can cast it."""
    as_move: bool = False
    """Whether casting it can take the place of a move."""
    clear_view: bool = True
    """Whether, as a burst, it cannot be aimed at a figure that another hides."""
    line: bool = False
    """Whether its area is the line from its user to a point."""
    column: float | None = None
    """The height of the column, as wide as its `size`, from which its area is measured."""
    delayed: bool = False
    """Whether it falls on its area only when its play says."""


@frozen(kw_only=True, cache_hash=True)
class Magic:
    """What a spell, a potion or an item does when it works."""

    spell: str = ""
    """The spell that it counts as, though no roll is made to cast it."""
    casting_roll: int | None = None
    """What it counts as having rolled, if not the usual."""
    aim: Aim = Aim.NOBODY
    needs: str = ""
    """A flag that its user must have."""
    lone_target: str = ""
    """An option that, when it is on, holds it to one target."""
    range: float | None = None
    only: tuple[str, ...] = ()
    """It works on a figure of which any of these facts holds..."""
    spares: tuple[str, ...] = ()
    """...and none of these."""
    only_too: tuple[str, ...] = ()
    """Like `only`, and needed as well."""
    reads_die: bool = False
    """Whether its deeds need the natural Casting Roll."""
    will_at_most: int | None = None
    mundane: bool = False
    """Whether it is no magic at all, and so works on a figure that is proof against spells."""
    shares_immunity: tuple[str, ...] = ()
    """The spells, as facts, against which immunity guards against this too."""
    cast_by: tuple[str, ...] = ()
    """The traits, by name, of which its user must have one."""
    declares: str = ""
    """What its user may name: a "weapon", "spell", "effect", "soldier" or "variant"."""
    variants: tuple[Variant, ...] = ()
    resist: Resist | None = None
    lasting: Lasting | None = None
    """Laid on each target after its deeds, or on the user if it aims at nobody."""
    deeds: tuple[Deed, ...] = ()
    table: OnTable = OnTable()

    def works_on(self, facts: frozenset[str]) -> bool:
        if self.only_too and facts.isdisjoint(self.only_too):
            return False
        return (not self.only or not facts.isdisjoint(self.only)) and facts.isdisjoint(self.spares)

    def at(self, step: Step) -> tuple[Deed, ...]:
        return tuple([deed for deed in self.deeds if deed.at is step])


@frozen(kw_only=True, cache_hash=True, repr=False)
class Spell(Entry):
    """A spell. Its own clauses apply to the rolls to cast it and to resist it."""

    school: str
    casting_number: int
    """Before any penalty for the school. It is 0 where our source lacks it and no pack supplies it."""
    categories: tuple[Category, ...]
    wizard_only: bool = False
    empower_freely: bool = False
    """Whether empowering may pass the usual limit."""
    failure_damage: int = 0
    """What failing to cast it costs, on top of the usual."""
    magic: Magic = Magic()
    between_games: str = ""
    """Names the short function that carries it out in a campaign."""
    option: str = ""
    """The optional rule that it belongs to. Such a spell is of every school, and on no list."""


def facts_of(spell: Spell) -> tuple[str, str]:
    """How a clause speaks of it, and of its school."""
    return f"spell:{spell.key}", f"school:{key(spell.school)}"


@frozen(kw_only=True, cache_hash=True)
class KnownSpell:
    """A spell as one spellcaster knows it."""

    spell: Spell = field(eq=lambda spell: (spell,))  # tuples first ask whether it is the very same one
    casting_number: int
