"""Importing Warband Keeper files. Expected figures are the rulebook's, not the ones that Keeper displays."""

import copy
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import frostgrave_rules as fg
from frostgrave_rules.errors import FormatError, LimitExceeded
from frostgrave_rules.model.sheets import stat_line
from frostgrave_rules.storage.keeper import import_keeper, is_keeper
from frostgrave_rules.warbands import builtin, check

NEW_WIZARD = {"move": 6, "fight": 2, "shoot": 0, "armour": 10, "will": 4, "health": 14}


def keeper(wizard=None, **top):
    return {"schema_version": 3, "wizard": {"name": "Åse", "school": "Witch"} | (wizard or {})} | top


def imported(wizard=None, *, rules=None, **top):
    return import_keeper(keeper(wizard, **top), "band.warbands", rules)


def soldier(type_key, **more):
    return {"type_key": type_key} | more


def injury(id, **backup):
    return {"id": id, "stat_backup": backup}


def spell(id, **more):
    return {"id": id} | more


def vault(*names):
    return [{"name": name, "notes": "Found in game", "source": "game"} for name in names]


def names(entries):
    return [entry.name for entry in entries]


def places(warband):
    return [part.where for part in warband.unknown]


def numbers(figure):
    return {known.spell.name: known.casting_number for known in figure.spells}


VETERAN = keeper(
    {
        "level": 3,
        "xp": 345,
        "stats": NEW_WIZARD | {"fight": 2, "health": 15},
        "permanent_injuries": [injury("crushed_arm", fight=3)],
        "spells": [spell("Witch::Mud", cn=9, cn_improve=1, base_cn=10), spell("Pentangle::Mirror", cn=12)],
        "item_slots": ["Two-Handed Weapon", "Two-Handed Weapon", "", "Staff of Casting (Core Rules)", "Odd Key"],
        "has_dagger": True,
        "state": {"kind": "none", "tier": 0},
        "mutations": [{"name": "Hornets"}],
        "notes": "Owes the ferryman.",
    },
    name="Fen Folk",
    gold=75,
    apprentice={"name": "Íde", "item_slots": ["Staff"], "permanent_injuries": [injury("lost_eye")]},
    captain={"name": "Bo", "item_slots": ["Shield"]},
    soldiers=[
        soldier("archer", id="a", name="Una", status="injured", item_slots=["Bow +1 Shoot"], fight=2, shoot=2),
        soldier("thief", status="dead", items=[{"name": "Fate Stone", "notes": "lucky"}]),
        soldier("companion_wolf", will=3),
        soldier("illusionary_soldier", illusion_source="knight", health=1),
    ],
    vault_items=[*vault("Bow +1 Shoot", "Scroll of Wall"), {"name": "Staff of Casting", "notes": "Mud"}],
    base={"location": "inn", "resources": ["kennel"], "notes": "Damp."},
    homerules={"max_soldiers": 9, "wizard_stat_limits": {"fight": 5}, "wizard_min_casting_number": 5},
    horse={"owned": True, "rider": {"kind": "soldier", "soldier_id": "a"}},
)


def test_the_format_is_told_from_the_content():
    assert is_keeper({"wizard": {}})
    assert not any(map(is_keeper, ([], "wizard", {}, json.loads(fg.dumps(builtin("Witch"))))))


def test_a_new_warband_is_legal():
    spells = ["Witch::Mud", "Witch::Curse", "Witch::Familiar", "Enchanter::Grenade", "Necromancer::Bone Dart"]
    spells += ["Summoner::Leap", "Thaumaturge::Heal", "Illusionist::Glow"]
    band = imported(
        {"spells": list(map(spell, spells)), "stats": NEW_WIZARD, "item_slots": ["Staff", "", "", "", ""]},
        gold=300,
        apprentice={"name": "Íde"},
        soldiers=[soldier("thug", xp=0, knightly_order=None, levelup_counts={"will": 0})],
        base={"location": "none", "resources": []},
        homerules={"max_soldiers": "8", "enabled_sources": {"Fireheart": True}},
        horse={"owned": False, "rider": None, "upgrades": []},
        history=[{"text": "Founded."}],
    )
    assert check(band) == ()
    assert (band.games, names(band.members), names(band.wizard.items)) == (
        0,
        ["Åse", "Íde", "Thug"],
        ["Staff", "Dagger"],
    )


def test_the_default_laboratory_is_no_sign_of_a_game():
    assert "early_base" in [problem.kind for problem in check(imported(base={"location": "laboratory"}))]


@pytest.mark.parametrize(
    "band", [keeper({"xp": 40}), keeper(vault_items=vault("Poison")), keeper(soldiers=[soldier("thug", status="dead")])]
)
def test_signs_of_a_game(band):
    assert import_keeper(band, "band").games == 1


@pytest.mark.parametrize(
    ("wizard", "left"),
    [
        ({"level": 3, "xp": 545}, 245),
        ({"level": 3, "xp": 100}, 0),
        ({"level": 2, "xp": 310, "state": {"kind": "lich"}}, 10),
        ({"level": 2, "xp": 310, "school": "Vampire"}, 70),
        ({"level": 1, "xp": 310, "school": "Fire Giant"}, 110),
    ],
)
def test_experience_is_what_is_unspent(wizard, left):
    assert imported(wizard).experience == left


@pytest.mark.parametrize(
    ("stat", "stored", "injuries", "actual", "injured"),
    [
        ("fight", 3, [injury("crushed_arm", fight=2)], 4, 3),  # the backup is older than two levels
        ("fight", 0, [injury("crushed_arm", fight=2), injury("crushed_arm", fight=1)], 2, 0),
        ("fight", 1, [injury("crushed_arm")], 2, 1),
        ("shoot", 0, [injury("lost_fingers", shoot=0)], 0, -1),
        ("move", 5, [injury("lost_toes", move=6)], 6, 6),
        ("move", 4, [injury("smashed_leg", move=6)], 6, 4),
        ("will", 3, [injury("psychological_scars", will=4)], 4, 3),
        ("health", 13, [injury("never_quite_as_strong", health=14)], 14, 13),
    ],
)
def test_injuries_are_added_back_and_then_count_once(stat, stored, injuries, actual, injured):
    band = imported({"stats": {stat: stored}, "permanent_injuries": injuries})
    assert (getattr(band.wizard.stats, stat), getattr(fg.effective_stats(band.wizard), stat)) == (actual, injured)
    assert not band.unknown


def test_a_penalty_that_may_not_have_applied_is_not_added_back():
    band = imported({"stats": {"shoot": 1}, "permanent_injuries": [injury("lost_fingers")]})
    assert (band.wizard.stats.shoot, places(band)) == (1, ["wizard.permanent_injuries[0]"])


def test_a_negative_will_that_keeper_raised_is_restored():
    scarred = soldier("thug", will=0, permanent_injuries=[injury("psychological_scars", will=-1)])
    (thug,) = imported(soldiers=[scarred]).soldiers
    assert (thug.stats.will, fg.effective_stats(thug).will) == (-1, -2)


def test_the_apprentice_has_its_own_injuries_and_not_the_wizards():
    band = imported(
        {"stats": {"fight": 3}, "permanent_injuries": [injury("crushed_arm", fight=4)]},
        apprentice={"stats": {"fight": 1, "will": 2}, "permanent_injuries": [injury("psychological_scars", will=2)]},
    )
    line = fg.effective_stats(band.apprentice)
    assert (line.fight, line.will, line.health) == (2, 1, 12)


def test_casting_numbers_are_worked_out_afresh():
    rows = [
        spell("Witch::Mud", cn=10, cn_improve=2),
        spell("Witch::Curse", cn=5, cn_improve="9"),
        spell("Summoner::Leap", cn=8),
        {"name": "Heal", "school": "Thaumaturge"},
        spell("Soothsayer::Awareness", cn=12),
    ]
    band = imported({"spells": rows}, apprentice={"name": "Íde"})
    assert numbers(band.wizard) == {"Mud": 8, "Curse": 5, "Leap": 10, "Heal": 12, "Awareness": 18}
    assert (band.apprentice.spells, band.unknown) == (band.wizard.spells, ())
    assert numbers(imported({"spells": rows}, homerules={"wizard_min_casting_number": 6}).wizard)["Curse"] == 6


def test_an_unknown_school_keeps_the_stored_casting_numbers():
    band = imported({"school": "Hedge Mage", "spells": [spell("Witch::Mud", cn=14)]})
    assert (band.wizard.school, numbers(band.wizard), places(band)) == (None, {"Mud": 14}, ["wizard.school"])


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("Bow +1 Shoot", "Bow (+1 Shoot)"),
        ("+1 Fight hand weapon", "Hand Weapon (+1 Fight)"),
        ("Magic two-handed weapon (+1 damage)", "Two-Handed Weapon (+1 damage)"),
        ("Staff of Power (2) (Core Rules)", "Staff of Power (2)"),
        ("ring of protection +1 armor", "Ring of Protection"),
        ("Grimoire: Dispel", "Grimoire of Dispel"),
        (" Scroll of Wall ", "Scroll of Wall"),
    ],
)
def test_items_as_players_type_them(typed, name):
    assert names(imported(vault_items=vault(typed)).vault) == [name]


@pytest.mark.parametrize(
    "typed",
    ["Bow +2 Shoot", "Bow -1 Shoot", "Magic Bow", "Potion", "Scroll", "Fate Stne", "Fate Stone (Fireheart)", "?"],
)
def test_items_are_never_guessed(typed):
    band = imported({"item_slots": [typed], "has_dagger": False}, vault_items=vault(typed))
    assert (band.wizard.items, band.vault) == ((), ())
    assert [(part.where, json.loads(part.raw)) for part in band.unknown] == [("wizard.item_slots[0]", typed)]


@pytest.mark.parametrize(
    ("slots", "count"),
    [
        (["Two-Handed Weapon"] * 2, 1),
        (["Two-Handed Weapon"] * 4, 2),
        (["Two-Handed Weapon", "", "Two-Handed Weapon"], 2),
        (["Hand Weapon"] * 2, 2),
    ],
)
def test_only_a_two_slot_weapon_is_written_twice(slots, count):
    assert len(imported({"item_slots": slots, "has_dagger": "false"}).wizard.items) == count


def test_the_vault_holds_only_what_nobody_carries():
    band = imported(
        {"item_slots": ["Potion of Healing", "Ring of Will"]},
        captain={"item_slots": ["Fate Stone"]},
        soldiers=[soldier("thug", status="dead", item_slots=["Poison"])],
        vault_items=vault(*["Potion of Healing"] * 2, "Ring of Will (Core Rules)", "Fate Stone", "Poison", "Dagger"),
    )
    assert (names(band.vault), names(band.dead[0].items)) == (["Potion of Healing", "Dagger"], ["Poison"])


def test_a_spell_in_a_note_is_read_only_when_it_is_certain():
    def staffs(*notes):
        rows = [{"name": "Staff of Casting (Core Rules)", "notes": note} for note in notes]
        return imported({"item_slots": ["Staff of Casting"], "has_dagger": False}, vault_items=rows)

    assert (names(staffs("Mud").wizard.items), staffs("Mud").vault) == (["Staff of Casting (Mud)"], ())
    for band in (staffs("Mud", "Leap"), staffs("not Mud")):
        assert band.wizard.unknown and not band.wizard.items


def test_an_orb_may_be_part_spent():
    band = imported({"item_slots": ["Orb of Power (6)"]})
    assert "Orb of Power (6)" in names(band.wizard.items) and "counts as full" in band.wizard.unknown[0]


def test_a_soldiers_armour_counts_once():
    rows = [soldier("knight", item_slots=[slot]) for slot in ("", "Shield", "Heavy Armour", "Shield +1 Armour")]
    lines = [fg.effective_stats(each) for each in imported(soldiers=rows).soldiers]
    assert [(line.armour, line.move) for line in lines] == [(13, 5), (13, 5), (13, 5), (14, 5)]


def test_an_item_changes_one_soldier():
    band = imported(soldiers=[soldier("archer", item_slots=["Bow +1 Shoot"]), soldier("archer")])
    assert [fg.effective_stats(each).shoot for each in (*band.soldiers, "Archer")] == [3, 2, 2]


def test_creatures_and_temporary_members():
    rows = [soldier("companion_wolf", will=3), soldier("companion_wolf"), soldier("small_construct")]
    rows += [soldier("raised_zombie"), soldier("summoned_minor_demon")]
    band = imported(soldiers=[*rows, soldier("illusionary_soldier", illusion_source="man_at_arms", health=1)])
    assert [each.permanent for each in band.soldiers] == [True] * 3 + [False] * 3
    assert [each.stats.will for each in band.soldiers[:2]] == [3, 3]
    assert (band.soldiers[-1].type.name, band.soldiers[-1].health, band.unknown) == ("Man-at-Arms", 1, ())


def test_the_dead_and_the_injured_are_not_fielded():
    band = import_keeper(VETERAN, "band")
    assert (names(band.dead), names(band.fielded)) == (["Thief"], ["Åse", "Íde", "Bo", "Wolf", "Knight"])
    assert len({each.id for each in band.members + band.dead}) == 7


def test_notes_are_kept():
    notes = import_keeper(VETERAN | {"notes": "First\nsecond"}, "band").notes
    assert all(text in notes for text in ("First\nsecond", "Åse: Owes the ferryman.", "Fate Stone: lucky", "Damp."))


@pytest.mark.parametrize(
    ("band", "where", "raw", "doubted"),
    [
        (keeper({"spells": [spell("Sonancer::Mud")]}), "wizard.spells[0]", spell("Sonancer::Mud"), True),
        (keeper({"mutations": [{"name": "Hornets"}]}), "wizard.mutations[0]", {"name": "Hornets"}, True),
        (keeper({"state": {"kind": "ghost"}}), "wizard.state", {"kind": "ghost"}, True),
        (keeper({"component_bags_held": 2}, schema_version=1), "wizard.component_bags_held", 2, True),
        (keeper({"fin_dalka": {"owned": True}}, schema_version=2), "wizard.fin_dalka", {"owned": True}, True),
        (keeper(horse={"rider": {"kind": "wizard"}, "upgrades": ["wings"]}), "horse.upgrades[0]", "wings", True),
        (keeper(schema_version=4), "schema_version", 4, True),
        (keeper(captain={"known_tricks": ["feint"]}), "captain.known_tricks[0]", "feint", False),
        (keeper(soldiers=[soldier("imp")]), "soldiers[0]", soldier("imp"), False),
        (keeper(soldiers=[soldier("wizard")]), "soldiers[0]", soldier("wizard"), False),
        (keeper(soldiers=[soldier("thug", fight=4)]), "soldiers[0]", {"fight": 4}, False),
        (keeper(soldiers=[soldier("thug", knightly_order="owl")]), "soldiers[0].knightly_order", "owl", False),
        (keeper(soldiers=[soldier("thug", status="lost")]), "soldiers[0].status", "lost", False),
        (keeper(base={"location": "ship"}), "base.location", "ship", False),
        (keeper(base={"resources": ["moat"]}), "base.resources[0]", "moat", False),
        (keeper(homerules={"free_dagger_enabled": False}), "homerules.free_dagger_enabled", False, False),
        (keeper(homerules={"captains_enabled": True}), "homerules.captains_enabled", True, False),
        (keeper(war_chest=3), "war_chest", 3, False),
    ],
)
def test_what_is_not_understood_is_kept_and_reported(band, where, raw, doubted):
    band = import_keeper(band, "band")
    assert [(part.where, json.loads(part.raw)) for part in band.unknown] == [(where, raw)]
    assert any(where in problem.message for problem in check(band))
    assert bool(band.wizard.unknown) == doubted
    assert all(each.unknown for each in band.soldiers)


def test_results_say_what_was_not_understood():
    band = import_keeper(VETERAN, "band")
    for member, word in ((band.wizard, "Odd Key"), (band.apprentice, "Hornets")):
        assert word in " ".join(fg.fight(member, "Thug", dice=fg.SeededDice(1)).unmodelled)


def test_a_house_rule_is_understood_when_the_rules_agree():
    changed = {"max_soldiers": 10, "wizard_stat_limits": {"fight": "6", "will": 8}}
    assert places(imported(homerules=changed)) == ["homerules.max_soldiers", "homerules.wizard_stat_limits.fight"]
    assert not imported(homerules=changed, rules=fg.ruleset(most_soldiers=10, most_fight=6)).unknown


def test_a_file_with_no_version():
    old = {
        "wizard": {"school": "Witch", "stats": {"health": 10}, "items": [{"name": "Staff"}, "Poison"]},
        "soldiers": [soldier("thug", items="Potion of Strength\r\n")],
        "vault": "Poison\r\n\r\nFate Stone\nPotion of Strength",
    }
    band = import_keeper(old, "old")
    assert (band.wizard.stats.health, names(band.wizard.items)) == (14, ["Staff", "Poison", "Dagger"])
    assert (names(band.soldiers[0].items), names(band.vault)) == (["Potion of Strength"], ["Fate Stone"])
    assert import_keeper(old | {"schema_version": 1}, "old").wizard.stats.health == 10


def test_numbers_as_strings():
    quoted = json.loads(json.dumps(VETERAN), parse_int=str)
    ours, theirs = import_keeper(VETERAN, "band"), import_keeper(quoted, "band")
    assert (theirs.members, theirs.gold, theirs.experience) == (ours.members, 75, 45)
    assert places(theirs) == places(ours)


@pytest.mark.parametrize(
    ("band", "error", "place"),
    [
        ([], FormatError, "the file"),
        ({"schema_version": 3}, FormatError, "wizard"),
        (keeper({"stats": {"fight": "two"}}), FormatError, "wizard.stats.fight"),
        (keeper({"stats": {"health": 0}}), FormatError, "wizard.stats.health"),
        (keeper({"name": "\ud800"}), FormatError, "wizard.name"),
        (keeper(gold=1.5), FormatError, "gold"),
        (keeper(soldiers={}), FormatError, "soldiers"),
        (keeper(soldiers=[soldier("thug"), 3]), FormatError, "soldiers[1]"),
        (keeper(gold=10**50), LimitExceeded, "gold"),
        (keeper(name="x" * 201), LimitExceeded, "name"),
        (keeper(soldiers=[{}] * 201), LimitExceeded, "soldiers"),
        (keeper(vault_items=vault(*["Odd Key"] * 1001)), LimitExceeded, "vault_items[1000]"),
    ],
)
def test_errors_name_the_place(band, error, place):
    with pytest.raises(error) as raised:
        import_keeper(band, "band.warbands")
    assert str(raised.value).startswith(f"band.warbands: {place}")


def line(figure, band):
    return str(stat_line(figure, fg.ruleset(books=band.books)))


def modification(name, **backup):
    return [{"name": name, "stat_backup": backup}]


@pytest.mark.parametrize(
    ("type_key", "book"),
    [
        ("minor_demon", "The Red King"),
        ("rangifer", "Thaw of the Lich Lord"),
        ("snow_troll", "The Maze of Malcor"),
        ("construct_hound_summoned", "Fireheart"),
        ("companion_boar", "Into the Breeding Pits"),
    ],
)
def test_a_soldier_is_not_taken_for_the_creature_of_its_name(type_key, book):
    band = imported(soldiers=[soldier(type_key)])
    assert (band.books, band.soldiers[0].type.book, places(band)) == ((book,), book, [])


@pytest.mark.parametrize(
    ("row", "shown"),
    [
        (soldier("knight", knightly_order="fire", health=11), "M5 F+4 S+0 A13 W+1 H11"),
        (soldier("templar", knightly_order="river", health=11), "M5 F+4 S+0 A12 W+1 H11"),
        (soldier("knight", knightly_order="snake", fight=3), "M5 F+3 S+0 A13 W+1 H12"),
        (soldier("thug", giant_blooded=True, move=5, will=-3, health=12), "M5 F+2 S+0 A10 W-3 H12"),
        (soldier("thief", thrall=True, will=-1), "M7 F+1 S+0 A10 W-1 H10"),
        (soldier("thug", revenant=True, will=0, _pre_revenant_will=-1), "M6 F+2 S+0 A10 W+0 H10"),
        (
            soldier("small_construct", move=7, fight=0, modifications=modification("Construct Oil", move=6, fight=1)),
            "M7 F+0 S+0 A11 W+0 H10",
        ),
        (
            soldier("small_construct", armour=11, modifications=modification("Armour Plating", armour=11)),
            "M6 F+1 S+0 A11 W+0 H10",
        ),
        (
            soldier("small_construct", will=1, modifications=modification("Improved Resistance", will=0)),
            "M6 F+1 S+0 A11 W+1 H10",
        ),
        (soldier("small_construct", health=9, modifications=modification("Wings", health=10)), "M6 F+1 S+0 A11 W+0 H9"),
    ],
)
def test_what_keeper_has_put_in_a_soldiers_stats_counts_once(row, shown):
    band = imported({"level": 1}, soldiers=[row])
    assert (line(band.soldiers[0], band), check(band)) == (shown, ())
    assert fg.loads(fg.dumps(band)) == band


def test_a_projectile_weapon_is_assumed_to_be_a_bow():
    fitted = modification("Projectile Weapon", shoot=0, will=0)
    band = imported(soldiers=[soldier("small_construct", shoot=2, will=-1, modifications=fitted, forced_specialist=1)])
    assert (line(band.soldiers[0], band), band.soldiers[0].stats.shoot) == ("M6 F+1 S+2 A11 W-1 H10", 0)
    assert places(band) == ["soldiers[0].modifications[0]"]


def test_a_captain():
    stats = {"move": 7, "fight": 2, "shoot": 1, "armour": 10, "will": 4, "health": 12}
    captain = {"stats": stats, "xp": 250, "level": 2, "levelup_counts": {"will": 1}, "item_slots": ["Heavy Armour"]}
    band = imported({"level": 1}, captain=captain | {"known_tricks": ["coup_de_grace", "brace", "dodge"]})
    assert (band.captaincy.experience, band.captaincy.levels, check(band)) == (50, ("will", "trick"), ())
    assert line(band.soldiers[0], band) == "M6 F+2 S+1 A12 W+4 H12"
    assert names(band.soldiers[0].items) == ["Heavy Armour", "Dagger", "Coup de Grâce", "Brace", "Dodge"]


def test_a_promoted_captain_wears_its_armour_once():
    knight = {"move": 5, "fight": 4, "shoot": 0, "armour": 13, "will": 2, "health": 12}
    band = imported(captain={"origin": "promoted", "type_key": "knight", "stats": knight, "item_slots": ["Shield"]})
    assert (line(band.soldiers[0], band), places(band)) == ("M6 F+4 S+0 A11 W+2 H12", ["captain.origin"])


@pytest.mark.parametrize(
    ("upgrades", "stored", "mounted"),
    [
        ([], {"move": 8, "armour": 8}, "M8 F+3 S+0 A8 W+4 H14"),
        (["barding"], {"move": 8, "armour": 8}, "M6 F+3 S+0 A10 W+4 H14"),
        (["barding"], {"move": 6, "armour": 10}, "M6 F+3 S+0 A10 W+4 H14"),
    ],
)
def test_a_wizards_horse_does_not_carry_the_apprentice(upgrades, stored, mounted):
    horse = {"owned": True, "upgrades": upgrades, "rider": {"kind": "wizard", "backup": NEW_WIZARD}}
    band = imported({"stats": NEW_WIZARD | stored | {"fight": 3}}, apprentice={"name": "Íde"}, horse=horse)
    assert (line(band.wizard, band), line(band.apprentice, band)) == (mounted, "M6 F+0 S+0 A10 W+2 H12")
    assert not band.unknown + band.vault


def test_a_horse_with_no_rider_is_in_the_vault():
    assert names(imported(horse={"owned": True, "upgrades": ["sure_footed"]}).vault) == ["Horse", "Sure-footed"]


def test_a_prosthetic_makes_up_for_its_injury_and_has_upgrades():
    fitted = injury("smashed_leg", move=6) | {"prosthetic": True, "upgrades": [{"id": "gem_of_power"}]}
    band = imported({"stats": NEW_WIZARD, "permanent_injuries": [fitted]})
    assert (line(band.wizard, band), places(band)) == ("M6 F+2 S+0 A10 W+4 H14", [])
    assert (names(band.wizard.injuries), names(it.lasting for it in band.wizard.effects)) == (
        ["Smashed Leg"],
        ["Prosthetic Leg"],
    )
    assert "Prosthetic Gem of Power" in names(band.wizard.items)


@pytest.mark.parametrize(
    ("state", "traits", "move"),
    [
        ({"kind": "lich"}, ["Lich"], 6),
        ({"kind": "beastcrafter", "tier": 2}, ["Beastcrafter II"], 6),
        ({"kind": "beastcrafter", "tier": 3, "feature": "fast"}, ["Beastcrafter III", "Beast's Speed"], 7),
        ({"kind": "pact", "pacts": [{"sacrifice": "prayer", "boon": "lost_secrets"}]}, ["Prayer", "Lost Secrets"], 6),
    ],
)
def test_a_wizards_state(state, traits, move):
    band = imported({"level": 15, "stats": NEW_WIZARD, "state": state})
    assert names(it for it in band.wizard.traits if it.family == "state") == traits
    assert line(band.wizard, band).startswith(f"M{move} ")
    assert not check(band)


def test_a_converted_vampire():
    band = imported({"school": "Vampire", "state": {"kind": "vampire", "vampire_savepoint": {"school": "Witch"}}})
    assert (band.wizard.type.name, places(band)) == ("Vampire Wizard", [])


@pytest.mark.parametrize(
    ("school", "kind", "book"),
    [("Fire Giant", "Fire Giant Wizard", "Blood Legacy"), ("Rangifer", "Rangifer Shaman", "Spellcaster Magazine")],
)
def test_each_school_has_its_own_pyre(school, kind, book):
    wizard = {"school": school, "spells": [spell(f"{school}::Pyre")], "item_slots": ["Scroll of Pyre"]}
    band = imported(wizard, rules=fg.ruleset(books=["all"]))
    wizard = band.wizard
    assert (wizard.type.name, wizard.spells[0].spell.book, wizard.items[0].spell_book) == (kind, book, book)
    assert fg.loads(fg.dumps(band)) == band


def test_a_menus_name_for_a_pack():
    assert names(imported(vault_items=vault("Tookroot (x5 doses) (The Maze of Malcor)")).vault) == ["Tookroot"]


def test_an_upgraded_firearm_is_the_firearm_and_its_upgrades():
    musket = "Musket (Double-barrelled, Silver Bullets)"
    owned = vault(musket, "Musket (Superior Craftsmanship) (Spellcaster Magazine)", "Axe-gun (Firearm Upgrade)")
    band = imported({"item_slots": [musket, musket], "has_dagger": False}, vault_items=owned)
    assert names(band.wizard.items) == ["Musket", "Double-barrelled", "Silver Bullets"]
    assert (names(band.vault), places(band)) == (["Musket", "Superior Craftsmanship", "Axe-gun"], [])


@pytest.mark.parametrize("typed", ["Mark of Rage", "Mystic Brand: Mark of Rage (Forgotten Pacts)"])
def test_a_brand_in_a_slot(typed):
    band = imported({"level": 1}, soldiers=[soldier("thug", item_slots=[typed])])
    assert ([it.lasting.name for it in band.soldiers[0].effects], check(band)) == (["Mark of Rage"], ())


def test_levels_and_mutations_stay_in_the_stats_and_are_reported_once():
    levelled = soldier("thug", health=11, xp=120, level=1, levelup_counts={"health": 1}, level_history=[{"level": 1}])
    mutated = soldier("thief", armour=12, mutations=[{"name": "Shell", "stat_backup": {"armour": 10}}])
    pupil = {"mutations": [{"name": "Stilts", "stat_offsets": {"move": 1}}]}
    band = imported(apprentice=pupil, soldiers=[levelled, mutated], homerules={"soldier_leveling_enabled": True})
    assert places(band) == ["apprentice.mutations[0]", "soldiers[0].level", "soldiers[1].mutations[0]"]
    assert (band.apprentice.stats.move, band.soldiers[0].stats.health, band.soldiers[1].stats.armour) == (7, 11, 12)


def paths(value, path=()):
    inner = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    return [found for step, each in inner for found in [(*path, step), *paths(each, (*path, step))]]


ODD = [None, True, 0, -1, -100, 100, 10**30, 0.5, "", "7", "é", "\ud800", "x" * 200, "x" * 300, [], {}, [None], [[]]]
ODD += [{"name": []}, {"\ud800": 1}, "Unarmed", "Construct Hammer", "raised_grasping_hand", "lost_toes", "dead"]


@settings(max_examples=max(150, settings().max_examples))
@given(st.lists(st.tuples(st.sampled_from(paths(VETERAN)), st.sampled_from(ODD)), max_size=3))
def test_a_mutated_file_gives_our_error_or_survives_saving(changes):
    band = copy.deepcopy(VETERAN)
    for path, value in sorted(changes, key=lambda change: -len(change[0])):
        holder = band
        for step in path[:-1]:
            holder = holder[step]
        holder[path[-1]] = copy.deepcopy(value)
    try:
        warband = import_keeper(band, "band")
    except (FormatError, LimitExceeded) as error:
        assert str(error).startswith("band: ")
    else:
        restored = fg.loads(fg.dumps(warband))
        assert (restored, check(restored)) == (warband, check(warband))
