"""Lasting effects: what a spell, a potion or a circumstance goes on doing, and one dose of that on a figure."""

from enum import StrEnum

from attrs import frozen

from frostgrave_rules.model.entries import Entry

ARROW = "arrow"
"""What an effect sits on when it was put on one arrow or bolt."""


class Repeat(StrEnum):
    """What a second dose of a lasting effect does."""

    NOTHING = "nothing"
    RENEW = "renew"
    STACK = "stack"


@frozen(kw_only=True, cache_hash=True, repr=False)
class Lasting(Entry):
    """What a spell, potion or circumstance goes on doing to a figure."""

    origin: str = "spell"
    """"spell", "potion" or "condition"."""
    magic: bool = True
    charges: int | None = None
    repeat: Repeat = Repeat.NOTHING
    most: int | None = None
    """How many doses can stack."""
    on_weapon: bool = False
    on_arrow: bool = False
    not_on: tuple[str, ...] = ()
    """The types of weapon that it cannot be put on."""
    not_on_missiles: bool = False
    """Whether it cannot be put on any missile weapon."""
    enchants: bool = False
    """Whether it makes its weapon a magic one."""
    mundane_only: bool = False
    """Whether it fails on a magic weapon; or, if it is not for a weapon, on a figure in magic armour."""
    endures: bool = False
    """Whether its extra damage is for every blow, rather than for one."""
    embeds: bool = False
    """Whether it can be made permanent after a game."""
    makes: str = ""
    """The item that its spell, cast again after the game, can make of it."""
    names_spell: bool = False
    table_wide: bool = False
    """Whether it works on every figure. It is kept on the figure that made it."""
    controls: bool = False
    """Whether its victim fights for its caster's warband."""
    wild: bool = False
    """Whether, as it `controls`, its victim fights for nobody instead."""
    bare: bool = False
    """Whether its bearer has the use of nothing that it carries."""
    move: int | None = None
    """The Move that its bearer has in place of its own."""
    double_costs: int = 0
    """The damage for the unlikeliest double on a roll that it makes with two dice."""
    double_gives: "Lasting | None" = None
    shake_off: str = ""
    """When its victim may make a Will Roll to end it, if ever."""
    casting_number: int | None = None
    """Its spell's base casting number, if Will Rolls against it are made against that, and not the Casting Roll."""
    against: int | None = None
    """What Will Rolls against it must reach, if that is fixed."""
    struggle: int | None = None
    """The target number of the Fight Roll that ends it, on each activation. A failure costs 1 Health, and the move."""
    leash: float | None = None
    """It ends when its bearer is further than this from its caster, or out of sight."""
    counts_as: str = ""
    """It is ended by whatever ends the effect of this name."""
    ignored_by: tuple[str, ...] = ()
    """As a glamour, it does nothing to a figure of which any of these facts holds."""
    wards_areas: bool = False
    """Whether, as a glamour, it also guards against magic that merely catches its bearer in an area."""
    ends: str = ""
    """What ends it in a game: an "activation", the start of the "next_activation", the "turn", a "move",
    a "magic_move", a "pick_up", "treasure" picked up or dropped, or "empty_hands"."""
    ends_on: int | None = None
    """It ends on this roll or more, made on each activation."""
    becomes: str = ""
    """The condition that follows when it has run its course."""
    cancel: str = ""
    """How its caster may end it: with an "action", for "free", or at the "turn_end"."""
    one_each: bool = False
    """Whether a caster can have only one in play."""
    one_a_side: bool = False
    """Whether a warband can have only one in play."""
    aura: float | None = None
    """How far from its bearer it works on other figures too."""
    aura_for_friends: bool = False
    reveals: bool = False
    """Whether its aura ends invisibility and illusions."""
    stays: bool = False
    """Whether it goes on from one game of a campaign to the next."""
    frail: bool = False
    """Whether it stays only if its bearer was never down to 1 Health."""
    held_by: str = ""
    """The figure that must be destroyed to end it."""


@frozen(kw_only=True, cache_hash=True)
class Effect:
    """A lasting effect that is working on a figure."""

    lasting: Lasting
    casting_roll: int
    """Or its caster's casting number, if that is what Will Rolls against it must reach."""
    caster: str = ""
    """The id of the figure that cast it."""
    charges: int | None = None
    """The points that it can still absorb."""
    on: str = ""
    """The id of the weapon that it sits on, or "arrow"."""
    spell: str = ""
    """The spell that it names, as Power Word does."""

    @property
    def target_number(self) -> int:
        """What a Will Roll against it must reach. With no caster, a casting number is the printed one."""
        usual = self.casting_roll if self.caster else self.lasting.casting_number or self.casting_roll
        return self.lasting.against or usual

    @property
    def name(self) -> str:
        """Its name, with the spell that it names."""
        return f"{self.lasting.name} ({self.spell})" if self.spell else self.lasting.name

    @property
    def handle(self) -> str:
        """How a change refers to it."""
        return f"effect {self.lasting.origin} {self.lasting.id} {self.on} {self.spell}"

    def __str__(self) -> str:
        return self.name
