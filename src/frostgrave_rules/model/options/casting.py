"""The options for casting and resisting."""

from frostgrave_rules.model.options.kinds import HOUSE, OFF, OPTIONAL, READING, number, option


class CastingOptions:
    casting_floor_counts_for_margin: bool = option(
        READING,
        False,
        "Does the minimum Casting Roll improve the margin by which Summon Demon succeeds?",
        "The minimum is there for spells that can be resisted.",
    )
    immunity_fails_casting: bool = option(
        READING,
        True,
        "Does a spell aimed at a figure that is Immune to it count as failed, rather than cast to no effect?",
        "The trait says that the attempt fails. The roll is made either way, and only its margin can hurt the caster.",
    )
    shaking_off_is_resisting: bool = option(
        READING,
        True,
        "Can the Will Roll to end a Curse or its like be empowered, or helped by an Amulet of Resistance?",
        "It is a Will Roll against the spell's Casting Roll, just as the roll to resist is.",
    )
    casting_criticals: bool = option(
        OPTIONAL,
        False,
        "Do a natural 20 and a natural 1 on a Casting Roll have effects of their own for each spell?",
        OFF,
        book="Spellcaster Magazine",
        module="criticals",
    )
    crumble_fumble_hampers_all: bool = option(
        READING,
        False,
        "Is the -2 after a critical failure of Crumble on every spell, rather than on Crumble alone?",
        "Other criticals say so when they mean every spell.",
    )
    opponent_keeps_what_it_places: bool = option(
        READING,
        False,
        "Does the imp or zombie that an opponent places after a critical failure join that opponent's warband?",
        "The criticals that give an opponent a figure say that it is added or taken, and not just placed.",
    )
    aligned_penalty: int = number(2, "How much harder is a spell of an aligned school?", "Wizard Type")
    neutral_penalty: int = number(4, "How much harder is a spell of a neutral school?", "Wizard Type")
    opposed_penalty: int = number(6, "How much harder is a spell of the opposed school?", "Wizard Type")
    casting_floor: int = number(14, "What does a lower, successful Casting Roll count as?", "Casting Roll Minimum")
    empower_cap: int | None = number(18, "How high can a Casting Roll be empowered?", "Empowering", liftable=True)
    scroll_casting_roll: int | None = number(
        14,
        "What is a scroll's Casting Roll? With none, it is the failed roll, or else the spell's base casting number.",
        "Casting Spells from Scrolls",
        liftable=True,
    )
    naturals_decide_stat_rolls: bool = option(
        HOUSE, True, "Does a natural 20 pass any Stat Roll, and a natural 1 fail it?", "As printed (Stat Rolls)."
    )
    spell_failure: tuple[tuple[int, int], ...] = option(
        HOUSE,
        ((5, 1), (10, 2), (20, 5)),
        "What does a failed spell do to its caster, as [failed by at least, damage] rows?",
        "As printed (Spell Failure Table).",
    )
