"""All 80 spells: their headings as the book prints them, and that each can be cast at anything."""

from copy import deepcopy

import pytest

import frostgrave_rules as fg
from frostgrave_rules import odds

CATEGORIES = {
    "E": "area_effect",
    "L": "line_of_sight",
    "S": "self_only",
    "T": "touch",
    "A": "after_game",
    "B": "before_game",
}
BOOK = {
    "Chronomancer": "Crumble 10 L, Decay 12 L, Fast Act 8 L, Fleet Feet 10 L, Petrify 10 L, Slow 10 L, "
    "Time Store 14 S, Time Walk 14 S",
    "Elementalist": "Call Storm 12 E, Destructive Sphere 12 E, Elemental Ball 12 L, Elemental Bolt 12 L, "
    "Elemental Hammer 10 L, Elemental Shield 10 S, Scatter Shot 12 E, Wall 10 L",
    "Enchanter": "Animate Construct 10 B, Control Construct 12 L, Embed Enchantment 14 A, Enchant Armour 8 L, "
    "Enchant Weapon 8 L, Grenade 10 L, Strength 10 L, Telekinesis 10 L",
    "Illusionist": "Beauty 10 S, Blink 12 L, Fool's Gold 10 L, Glow 10 L, Illusionary Soldier 12 BT, "
    "Invisibility 12 T, Teleport 10 S, Transpose 12 L",
    "Necromancer": "Animate Skull 8 L, Bone Dart 10 L, Bones of the Earth 10 L, Control Undead 12 L, "
    "Raise Zombie 10 BT, Spell Eater 12 L, Steal Health 10 L, Strike Dead 18 L",
    "Sigilist": "Absorb Knowledge 12 A, Bridge 10 L, Draining Word 14 E, Explosive Rune 10 L, Furious Quill 10 L, "
    "Power Word 14 E, Push 8 L, Write Scroll 12 A",
    "Soothsayer": "Awareness 12 B, Combat Awareness 12 T, Mind Control 12 L, Mind Lock 12 L, Reveal Secret 12 B, "
    "Suggestion 12 L, True Sight 10 S, Wizard Eye 8 L",
    "Summoner": "Control Demon 10 L, Imp 10 L, Leap 8 L, Plague of Insects 10 L, Planar Tear 12 L, Plane Walk 10 S, "
    "Possess 12 L, Summon Demon 12 T",
    "Thaumaturge": "Banish 10 L, Blinding Light 8 L, Circle of Protection 12 T, Destroy Undead 10 L, Dispel 12 L, "
    "Heal 8 L, Miraculous Cure 16 A, Shield 10 L",
    "Witch": "Animal Companion 10 B, Brew Potion 12 B, Control Animal 12 L, Curse 8 L, Familiar 10 B, Fog 8 L, "
    "Mud 10 L, Poison Dart 10 L",
}
HEADINGS = {
    name: (school, int(number), {CATEGORIES[letter] for letter in letters})
    for school, listed in BOOK.items()
    for name, number, letters in (each.rsplit(" ", 2) for each in listed.split(", "))
}
REACHES = {
    "Animate Skull": 6,
    "Blink": 12,
    "Bone Dart": 12,
    "Bones of the Earth": 18,
    "Destructive Sphere": 3,
    "Elemental Ball": 16,
    "Elemental Bolt": 16,
    "Explosive Rune": 4,
    "Grenade": 14,
    "Heal": 6,
    "Scatter Shot": 12,
    "Strike Dead": 8,
    "Telekinesis": 16,
    "Wall": 10,
    "Wizard Eye": 12,
}
SPELLS = {spell.name: spell for spell in fg.ruleset().content.spells}


def test_headings_are_the_books():
    assert len(HEADINGS) == 80
    assert {name: (each.school, each.casting_number, set(each.categories)) for name, each in SPELLS.items()} == HEADINGS


def test_ranges_are_the_books():
    for name, (_, _, categories) in HEADINGS.items():
        usual = 24 if "line_of_sight" in categories else 1 if "touch" in categories else None
        assert SPELLS[name].magic.range == REACHES.get(name, usual), name


def test_a_spell_that_needs_the_table_says_what_is_left():
    for spell in SPELLS.values():
        assert spell.left or spell.status == "resolved", spell
        assert spell.status == "resolved" or set(spell.categories) <= {"before_game", "after_game"}, spell
        if any(deed.do in ("table", "summon", "shove") for deed in spell.magic.deeds):
            assert spell.left, spell


@pytest.mark.parametrize("name", HEADINGS)
def test_every_spell_can_be_cast_at_anything(name):
    school, number, categories = HEADINGS[name]
    caster = fg.figure("Wizard", school=school, spells=[name], health=9)
    thug, vampire = fg.figure("Thug", health=7, treasure=True), fg.figure("Vampire")
    before = deepcopy((caster, thug, vampire))
    for target in (None, thug, caster, vampire):
        if (categories == {"self_only"} or name in ("Awareness", "Familiar")) and target in (thug, vampire):
            with pytest.raises(fg.RuleViolation):
                fg.cast(caster, name, target, dice=fg.SeededDice(1))
            with pytest.raises(fg.RuleViolation):
                odds.cast(caster, name, target)
            continue
        immune = target is vampire and name in ("Mind Control", "Suggestion")
        for face in (1, number - 1, number, 20):
            result = fg.cast(caster, name, target, dice=fg.ScriptedDice([face, 12, 3]))
            assert result.success == (face >= number and not immune)
            assert name in result.explain()
            if result.success and SPELLS[name].left:
                assert f"{name}: {SPELLS[name].left}" in result.unmodelled
        chances = odds.cast(caster, name, target)
        assert chances.success == pytest.approx(0 if immune else (21 - number) / 20)
        assert chances.takes_effect <= chances.success + 1e-9
        assert name in chances.explain()
    assert (caster, thug, vampire) == before
