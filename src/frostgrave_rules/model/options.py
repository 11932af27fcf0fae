"""The switches: optional rules, disputed readings, and the numbers that groups house-rule."""

from collections.abc import Callable, Mapping
from itertools import pairwise
from typing import Any

from attrs import evolve, field, fields, frozen

from frostgrave_rules import _checks
from frostgrave_rules._names import match, shown
from frostgrave_rules.errors import BadArgument
from frostgrave_rules.model import prizes

OPTIONAL, READING, HOUSE = "optional rule", "reading", "house rule"


@frozen(kw_only=True)
class Option:
    """What one switch asks, and the values that it takes."""

    name: str = ""
    group: str
    question: str
    reason: str
    """Why the default is what it is."""
    default: Any
    values: tuple[Any, ...] = ()
    """All of its values, where they can be listed."""
    span: tuple[int, int] | None = None
    """The lowest and highest values of a number."""
    liftable: bool = False
    """Whether it is a limit that None lifts."""
    reader: Callable[[str, object], Any] | None = None
    """What checks a value that has a form of its own."""
    example: Any = None
    """Another value of that form."""

    def checked(self, value: object) -> Any:
        """`value` in this option's own type."""
        if isinstance(self.default, bool):
            return _checks.switch(self.name, value)
        if self.reader:
            return self.reader(self.name, value)
        if self.values:
            return match(f"value for {self.name}", value, self.values)
        if self.span is None:
            return _rows(self.name, value)
        if self.liftable and (value is None or (isinstance(value, str) and value.lower() == "none")):
            return None
        return _checks.whole(self.name, value, *self.span)


def _rows(name: str, value: Any) -> tuple[tuple[int, int], ...]:
    rows = [_checks.several(f"a row of {name}", row, 10) for row in _checks.several(name, value, 100)]
    if any(len(row) != 2 for row in rows):
        raise BadArgument(f"{name} must be a list of [from, result] pairs, not {shown(value)}")
    pairs = tuple((_checks.whole(name, least, 1, 100), _checks.whole(name, gives, 0, 100)) for least, gives in rows)
    if any(before[0] >= after[0] for before, after in pairwise(pairs)):
        raise BadArgument(f"the rows of {name} must be in rising order, not {shown(value)}")
    return pairs


def _option(group: str, default: Any, question: str, reason: str, *others: str, **more: Any) -> Any:
    values = (default, not default) if isinstance(default, bool) else (default, *others) if others else ()
    option = Option(group=group, question=question, reason=reason, default=default, values=values, **more)
    return field(default=default, metadata={"option": option})


def _number(default: int, question: str, section: str, least: int = 0, *, liftable: bool = False) -> Any:
    return _option(HOUSE, default, question, f"As printed ({section}).", span=(least, 100), liftable=liftable)


def _points(default: int, question: str, section: str = "Experience Table", least: int = 0, **more: bool) -> Any:
    return _option(HOUSE, default, question, f"As printed ({section}).", span=(least, 10_000), **more)


_OFF = "The book leaves it off unless the players agree."


@frozen(kw_only=True, cache_hash=True)
class Options:
    """The value of every switch. Set them through `ruleset`."""

    critical_hits: bool = _option(OPTIONAL, False, "Does a natural 20 win outright and do extra damage?", _OFF)
    wounded: bool = _option(OPTIONAL, False, "Does a figure on low Health roll worse and lose an action?", _OFF)
    random_encounters: bool = _option(OPTIONAL, False, "Can picking up treasure draw a wandering creature?", _OFF)
    balancing: bool = _option(OPTIONAL, False, "Is a wizard who is eight or more levels behind lent a creature?", _OFF)
    black_market: bool = _option(OPTIONAL, False, "Can only what four treasure rolls turn up be bought?", _OFF)
    transcendence: bool = _option(OPTIONAL, False, "Can a wizard win a campaign by casting Transcendence?", _OFF)
    encounter_rolls: str = _option(
        OPTIONAL,
        "on_pick_up",
        "With random encounters on, is the roll made when a token is first picked up, as each turn ends, or both?",
        "The book offers the others to players who want more creatures.",
        "each_turn",
        "both",
    )

    critical_stage: str = _option(
        READING,
        "after_multipliers",
        "Is a critical hit's extra damage doubled by Powerful and its like? It follows Armour either way.",
        "The book adds it to the damage as normally worked out, and multipliers are part of that.",
        "before_multipliers",
    )
    target_twenty_dodges: bool = _option(
        READING,
        True,
        "With critical hits on, does a shot miss whenever its target rolls a natural 20? Two 20s always miss.",
        "The target's roll is a Combat Roll, and a natural 20 wins one of those.",
    )
    support_cap: str = _option(
        READING,
        "after_cancelling",
        "Is support limited before or after the two sides cancel: do four supporters against one give +6 or +4?",
        "Only the difference between the sides is ever a modifier, so the limit falls on that.",
        "before_cancelling",
    )
    bonus_cap_includes_stat: bool = _option(
        READING,
        True,
        "Does the effective stat count towards the limit on a roll's bonus? The limit applies to the net bonus.",
        "The limit is on a roll's total bonus, and a stat is added like any other.",
    )
    weapon_fight_against_shots: bool = _option(
        READING,
        True,
        "Do a weapon's Fight bonus, and the penalty for being unarmed, count when shot at?",
        "Both change the Fight stat, and the target rolls with that stat.",
    )
    armour_cap_includes_situational: bool = _option(
        READING,
        True,
        "Does the Armour limit hold back Robes of Arrow Turning and Elemental Resistance?",
        "The limit covers every mix of items and effects.",
    )
    casting_floor_counts_for_margin: bool = _option(
        READING,
        False,
        "Does the minimum Casting Roll improve the margin by which Summon Demon succeeds?",
        "The minimum is there for spells that can be resisted.",
    )
    grasping_hand_armour: int = _option(
        READING, 0, "What Armour has the hand from Bones of the Earth?", "The spell gives it none.", span=(0, 100)
    )
    injury_six: str = _option(
        READING,
        "smashed_leg",
        "What does a roll of 6 give on the Permanent Injury Table, which prints it in two rows?",
        "That gives the two injuries four faces each.",
        "crushed_arm",
    )
    sarcophagus_heals_soldiers: bool = _option(
        READING,
        True,
        "Does a Sarcophagus of Healing spare a Badly Wounded soldier its missed game, as it does a spellcaster?",
        "Both survival tables have that result, and the resource names neither.",
    )
    haunted_seventeen: str = _option(
        READING,
        "ghoul",
        "What does a roll of 17 find in The Haunted Houses, which prints it in two rows?",
        "That leaves three faces for the wraith, and the first row that fits is the one that is read.",
        "wraith",
    )
    genie_has_demon_traits: bool = _option(
        READING,
        True,
        "Is the genie Large and Strong, with True Sight, like any major demon? Its own line lists none of these.",
        "The scenario calls it a major demon, and then says how it differs.",
    )
    museum_every_pick_up: bool = _option(
        READING,
        True,
        "In The Living Museum, does a token that has been dropped need another Will Roll, and wake another statue?",
        "The rule is for picking up treasure, and does not single out the first time.",
    )
    strong_shots: bool = _option(
        READING,
        True,
        "Do Strong and Powerful count for a bow or crossbow? They never count for a spell.",
        "Neither trait is limited to hand-to-hand combat, as Energy Drain is.",
    )
    spell_attacks_win_ties: bool = _option(
        READING,
        False,
        "Does an attack that is neither a fight nor a shot (Push, Destructive Sphere) hit on a tie?",
        "Only one side can be hurt, as in shooting, where a tie misses.",
    )
    immunity_fails_casting: bool = _option(
        READING,
        True,
        "Does a spell aimed at a figure that is Immune to it count as failed, rather than cast to no effect?",
        "The trait says that the attempt fails. The roll is made either way, and only its margin can hurt the caster.",
    )
    immunity_stops_hazards: bool = _option(
        READING,
        True,
        "Is a figure that is Immune to Normal Weapons also safe from falling and drowning?",
        "The trait lets nothing but magic hurt it.",
    )
    failed_casting_reveals: bool = _option(
        READING,
        False,
        "Does a failed attempt at a spell end its caster's Invisibility?",
        "The spell ends when the figure casts one, and a failure casts nothing.",
    )
    jump_limit: int | None = _option(
        READING,
        None,
        "How far can a figure jump at most, in inches?",
        'The rules set no limit, though the reference sheet says 4".',
        span=(1, 100),
        liftable=True,
    )
    potions_stack: bool = _option(
        READING,
        True,
        "Does a second dose of the same potion add to the first?",
        "Spells that do not stack say so, and potions do not.",
    )
    dispelling_targets_figure: bool = _option(
        READING,
        False,
        "Do Dispel and Spell Eater target the figure that a spell is on, so that Invisibility and Beauty guard it?",
        "They are aimed at a casting, and can end any spell, Invisibility and Beauty among them.",
    )
    shaking_off_is_resisting: bool = _option(
        READING,
        True,
        "Can the Will Roll to end a Curse or its like be empowered, or helped by an Amulet of Resistance?",
        "It is a Will Roll against the spell's Casting Roll, just as the roll to resist is.",
    )
    new_word_replaces: bool = _option(
        READING,
        False,
        "In a game, can a caster with a Power Word or Draining Word in play cast another, which replaces it?",
        "A caster can have only one, and cannot undo a spell unless the spell says so.",
    )
    range_from_wizard_eye: bool = _option(
        READING,
        False,
        "Can the range to a spell's target be measured from a Wizard Eye that sees it?",
        "The spell moves the caster's line of sight, and says nothing of range.",
    )
    true_sight_spares_friends: bool = _option(
        READING,
        False,
        "Does True Sight leave alone the Invisibility and the Illusionary Soldier of its caster's own warband?",
        "The spell names friends for the sight that it shares, but not for what it ends.",
    )
    cloud_from_centre: bool = _option(
        READING,
        False,
        'Is the 1" of a Plague of Insects measured from the centre of its target, rather than from its base?',
        "Other distances from a figure are measured from its base.",
    )
    destroy_undead_hits_one: bool = _option(
        READING,
        False,
        "Is Destroy Undead limited to one target, rather than all undead in sight?",
        "The rulebook has it work as Banish does; some summaries of it name a single target.",
    )
    column_falls_on_tie: bool = _option(
        READING,
        True,
        "In The Complex Temple, does a tied fight remove the column, as well as hurting the figure?",
        "In a tie both sides count as winners, and the scenario makes no exception, as The Orb does.",
    )
    icicle_enemies_first: bool = _option(
        READING,
        True,
        "In The Ice Storm, must a player aim the icicle at an enemy warband while it has a figure to aim at?",
        "Friends and creatures are named as a last resort, which can also be read as a reminder that one must choose.",
    )
    first_wraith_counts: bool = _option(
        READING,
        True,
        "In The Treasure Phantasmal, does the wraith that is there from the start earn experience for appearing?",
        "The award is for each wraith, and makes no exception.",
    )
    charge_can_be_met: bool = _option(
        READING,
        False,
        "Can a figure force combat on an enemy that is moving straight into contact with it, and so deny Horns?",
        "Forcing combat stops a figure from slipping past, and this one is coming anyway.",
    )
    moving_away_can_be_forced: bool = _option(
        READING,
        True,
        'Can combat be forced on a figure that starts within 1" of an enemy and moves no closer?',
        "The book exempts figures that a push has just parted, which it would not need to otherwise.",
    )
    creatures_risk_each_other: bool = _option(
        READING,
        False,
        "Does an uncontrolled creature shoot into a combat that another uncontrolled creature is in?",
        "They never attack each other, and a shot into combat can strike anyone in it.",
    )
    treasury_adds_roll: bool = _option(
        READING,
        True,
        "Does a Treasury's roll of 17 or 18 give 100gc and the number rolled, rather than just 100gc?",
        "Other accounts of the rule, and other tools, add the roll.",
    )
    spell_improvements: str = _option(
        READING,
        "one_per_game",
        "After a game, can one spell be improved, or any number of spells once each?",
        "The limit is worded like the one on stats.",
        "each_spell_once",
    )

    combat_die: str = _option(
        HOUSE,
        "d20",
        "What is rolled for Combat and Shooting Rolls? The highest total is the critical.",
        "As printed (What You Will Need to Play).",
        "2d10",
        "3d6",
    )
    bonus_cap: int | None = _number(10, "What is the most that a roll's bonus can be?", "Stat Rolls", liftable=True)
    armour_cap: int | None = _number(15, "What is a warband member's highest Armour?", "Maximum Armour", liftable=True)
    critical_damage: int = _number(5, "How much extra damage does a critical hit do?", "Critical Hits")
    support_bonus: int = _number(2, "What does each supporting figure add?", "Multiple Combats")
    support_most: int | None = _number(6, "What is the most that support adds?", "Multiple Combats", liftable=True)
    staff_defence: int = _number(1, "How much damage does a staff take off a blow?", "Arms and Armour")
    elemental_hammer_damage: int = _number(5, "How much damage does Elemental Hammer add?", "Elemental Hammer")
    poison_threshold: int = _number(1, "How much damage must a blow do to poison?", "Poison", 1)
    wounded_health: int = _number(4, "At what Health is a figure wounded?", "Wounded")
    wounded_penalty: int = _number(2, "How much does a wounded figure take off its rolls?", "Wounded")
    light_cover: int = _number(2, "What does light cover add to the target's roll?", "Shooting Defence Modifiers")
    heavy_cover: int = _number(4, "What does heavy cover add to the target's roll?", "Shooting Defence Modifiers")
    intervening_terrain: int = _number(1, "What does each piece of terrain between add?", "Shooting Defence Modifiers")
    hasty_shot: int = _number(1, "What does a hasty shot add to the target's roll?", "Shooting Defence Modifiers")
    aligned_penalty: int = _number(2, "How much harder is a spell of an aligned school?", "Wizard Type")
    neutral_penalty: int = _number(4, "How much harder is a spell of a neutral school?", "Wizard Type")
    opposed_penalty: int = _number(6, "How much harder is a spell of the opposed school?", "Wizard Type")
    casting_floor: int = _number(14, "What does a lower, successful Casting Roll count as?", "Casting Roll Minimum")
    empower_cap: int | None = _number(18, "How high can a Casting Roll be empowered?", "Empowering", liftable=True)
    scroll_casting_roll: int = _number(14, "What is a scroll's Casting Roll?", "Casting Spells from Scrolls")
    spell_failure: tuple[tuple[int, int], ...] = _option(
        HOUSE,
        ((5, 1), (10, 2), (20, 5)),
        "What does a failed spell do to its caster, as [failed by at least, damage] rows?",
        "As printed (Spell Failure Table).",
    )
    turn_limit: int = _option(
        HOUSE,
        50,
        "After how many turns is a game cut short? It is then truncated, and has no winner.",
        "The book has no limit, and this one only stops games that would never end.",
        span=(1, 10_000),
    )
    starting_gold: int = _option(
        HOUSE, 400, "How much gold does a new wizard have?", "As printed (Assembling a Warband).", span=(0, 1_000_000)
    )
    most_soldiers: int = _number(8, "How many soldiers can a warband have?", "The Soldiers")
    most_specialists: int = _number(4, "How many of them can be specialists?", "The Soldiers")
    most_fight: int = _number(5, "How high can a wizard's Fight be improved?", "Improving a Stat")
    most_shoot: int = _number(5, "How high can a wizard's Shoot be improved?", "Improving a Stat")
    most_will: int = _number(8, "How high can a wizard's Will be improved?", "Improving a Stat")
    most_health: int = _number(20, "How high can a wizard's Health be improved?", "Improving a Stat")
    lowest_casting_number: int = _number(5, "How low can a casting number go?", "Improving a Known Spell", 1)
    experience_per_game: int = _points(40, "How much experience does a wizard earn by taking part?")
    experience_per_spell: int = _points(10, "How much experience does a successful spell earn?")
    experience_per_failure: int = _points(5, "How much experience does a failed spell that hurts earn?")
    experience_per_treasure: int = _points(40, "How much experience does a treasure token earn?")
    experience_per_creature: int = _points(5, "How much experience does killing an uncontrolled creature earn?")
    creature_experience_cap: int | None = _points(50, "What is the most that such kills earn a game?", liftable=True)
    experience_cap: int | None = _points(300, "What is the most experience a game earns?", "Experience", liftable=True)
    level_cost: int = _points(100, "How much experience does a level cost?", "Experience and Level", 1)
    treasure_table: str = _option(
        HOUSE,
        prizes.PRINTED,
        "What does each roll for treasure give? Every roll from 1 to 20 needs exactly one row.",
        "As printed (Treasure Table).",
        reader=prizes.checked_table,
        example="1-10:d20x5gc,11-19:20gc+2potions,20:grimoire",
    )
    harmful_fall: int = _number(3, "How many inches is the shortest fall that hurts?", "Falling")
    swimming_target: int = _number(5, "What is the target number of a Swimming Roll?", "Swimming")


OPTIONS: Mapping[str, Option] = {each.name: evolve(each.metadata["option"], name=each.name) for each in fields(Options)}


def checked_options(given: Mapping[str, object]) -> dict[str, Any]:
    """Users' options under their proper names and in their proper types."""
    checked: dict[str, Any] = {}
    for spelling, value in given.items():
        name = match("option", spelling, OPTIONS)
        if name in checked:
            raise BadArgument(f"the option {name} is given twice")
        checked[name] = OPTIONS[name].checked(value)
    return checked
