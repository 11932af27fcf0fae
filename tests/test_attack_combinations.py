"""Fights, shots and rolls in which several rules meet.

A thug is Fight +2, Armour 10, Will -1 and Health 10, so its winning die does 8 less than it shows.
"""

import pytest
from attrs import evolve
from resolving import (
    GHOST,
    RULES,
    Player,
    charm,
    damage,
    figure,
    happened,
    heritor,
    names,
    on,
    play,
    refusal,
    thug,
    wizard,
)

import frostgrave_rules as fg
from frostgrave_rules import odds
from frostgrave_rules.chance.source import Chance
from frostgrave_rules.model.figures import Situation
from frostgrave_rules.model.habits import Way
from frostgrave_rules.model.stats import Stat
from frostgrave_rules.resolve import firearms
from frostgrave_rules.resolve.aiming import Cover, Sight
from frostgrave_rules.resolve.changes import Change
from frostgrave_rules.resolve.shots import Shot

PAYS, ONE_HURTS = {"flag": "pays_health"}, {"add": 2, "to": "one_hurts"}


class Recorder:
    """Gives one answer to every yes-or-no question, and keeps them all."""

    def __init__(self, answer):
        self.answer, self.asked = answer, []

    def choose(self, decision):
        self.asked.append(decision)
        return self.answer if isinstance(decision.default, bool) else decision.default


def item(name, /, **changes):
    return evolve(fg.figure("Thug", items=[name], rules=RULES).items[0], **changes)


def charges(holder):
    return [each.charges for each in holder.items]


def left(result):
    return [(each.kind, each.who.role) for each in result.consequences]


@pytest.mark.parametrize(
    ("resolver", "given", "name", "most", "dice"),
    [
        (fg.shoot, ("Archer", "Thug"), "intervening", 100, [1, 2]),
        (fg.fall, ("Thug",), "inches", 10_000, None),
        (fg.stat_roll, ("Thug", "will"), "target_number", 1000, [2]),
    ],
)
def test_a_number_can_be_from_nothing_to_its_limit(resolver, given, name, most, dice):
    def resolve(number):
        return resolver(*given, **{name: number}, **{"dice": fg.ScriptedDice(dice)} if dice else {})

    assert resolve(0) != resolve(most)
    with pytest.raises(fg.RulesError, match=name):
        resolve(most + 1)


def test_a_hundred_supporters_or_targets_and_no_more():
    assert play(fg.fight, "Thug", "Thug", support=(100, 100), dice=[9, 9]).winner == "both"
    with pytest.raises(fg.RulesError, match="support"):
        play(fg.fight, "Thug", "Thug", support=(101, 0), dice=[])
    with pytest.raises(fg.RulesError, match="in_combat_with"):
        play(fg.shoot, "Archer", "Thug", in_combat_with=["Thug"] * 101, dice=[])


def test_a_fall_lists_what_is_left_out_of_any_hazard():
    partial = evolve(charm(), left="Something else.", left_in=("hazard",))
    assert fg.fall(thug(items=[partial]), 4, rules=RULES).unmodelled == ("Charm: Something else.",)


def test_each_kind_of_event_reads_as_a_sentence():
    result = play(fg.fight, thug({"flag": "two_d10"}), thug(health=3), dice=[6, 7, 1])
    assert list(map(str, result.events)) == [
        "Thug (attacker)'s Combat Roll: 6+7 on the dice, +2 Fight = 15",
        "Thug (defender)'s Combat Roll: 1 on the die, +2 Fight = 3",
        "Thug (attacker) wins",
        "Damage to Thug (defender): 15 Combat Roll, -10 Armour = 5",
        "Thug (defender) goes from 3 Health to 0 and falls",
    ]
    assert str(play(fg.stat_roll, "Archer", "will", 9, dice=[7]).events[0]).endswith(
        "7 on the die, +0 Will = 7, needing 9"
    )
    spread = play(fg.shoot, "Coachman", "Thug", also_at=["Thug"], dice=[2, 9, 2, 9])
    assert {each.who.name for each in spread.events} == {"Coachman", "Thug (target 1)", "Thug (target 2)"}


# Glares and glamours


def glaring(stat="will", against=10, when=()):
    (aura,) = fg.entry("trait", "Blinding", rules=RULES).auras
    habit = evolve(aura.then, test=Stat(stat), against=against, do=Way.NOTHING)
    return evolve(charm(name=f"Glare {against}"), auras=(evolve(aura, then=habit, when=when, gives=""),))


@pytest.mark.parametrize(("dice", "hit"), [([10, 9], False), ([10, 10, 15, 1], True)])
def test_each_glare_calls_for_its_own_roll(dice, hit):
    target = thug(items=[glaring(), glaring("fight", 11)])
    assert play(fg.shoot, "Archer", target, distance=0, dice=dice).hit == hit  # an archer is Will +0 and Fight +1


def test_a_glare_against_shots_stops_a_dart_but_hides_no_other_glare():
    target = thug(items=[glaring(when=("shot",)), glaring(against=19)])
    assert happened(play(fg.cast, wizard("Curse"), "Curse", target, dice=[2]), "roll") == [
        ("caster", "Will Roll against Glare 19")
    ]
    assert happened(play(fg.cast, wizard("Bone Dart"), "Bone Dart", target, dice=[2]), "roll") == [
        ("caster", "Will Roll against Glare 10")
    ]


def test_health_that_is_paid_against_glares_adds_up():
    target = thug(items=[glaring(), glaring(against=11)])
    result = play(fg.cast, wizard("Curse", PAYS), "Curse", target, dice=[4, 5, 15], choices=Player(empower_will=2))
    assert (result.success, result.damage_to_caster) == (True, 2 + 2)  # a wizard is Will +4


def test_a_figure_that_fails_against_a_glamour_meets_no_glare():
    assert not play(fg.shoot, "Archer", thug(items=[glaring()], effects=["Beauty"]), dice=[2]).hit


def test_seeing_through_one_glamour_does_not_spare_the_roll_for_one_further_off():
    caster, beauty = wizard("Elemental Ball", {"add": 6, "to": "true_sight"}), thug(effects=["Beauty"])
    result = play(fg.cast, caster, "Elemental Ball", targets=[beauty, beauty], distance=[5, 7], dice=[2])
    assert happened(result, "roll") == [("caster", "Will Roll against Beauty")]


# Rolls


def test_health_that_a_natural_one_takes_cannot_also_be_paid():
    player = Player(pay_health=0)
    play(fg.fight, thug(PAYS, ONE_HURTS), thug(), dice=[1, 3], choices=player)
    assert player.asked["pay_health"].answers[-1] == 10 - 2 - 1
    rules = {"naturals_decide_stat_rolls": False}
    play(fg.stat_roll, thug(PAYS, ONE_HURTS), "will", 20, dice=[1], choices=player, options=rules)
    assert player.asked["empower_will"].answers[-1] == 10 - 2
    play(fg.cast, wizard("Heal", ONE_HURTS, health=6), "Heal", dice=[1], choices=player)
    assert player.asked["empower"].answers[-1] == 6 - 2


@pytest.mark.parametrize(("die", "advice"), [(8, 0), (9, 1)])
def test_paying_a_point_is_advised_only_against_a_blow_that_would_cost_more(die, advice):
    player = Player(pay_health=0)
    play(fg.fight, thug(PAYS), thug(), dice=[die, die + 1], choices=player)
    assert player.asked["pay_health"].advice == advice


def test_the_wider_weakness_counts_whatever_its_name():
    foe = thug(items=[charm({"add": n, "to": "foe_twenties"}, name=name) for name, n in (("A", 2), ("B", 1))])
    assert damage(play(fg.fight, thug(), foe, dice=[18, 1])) == (0, 10 + 2)


def test_a_twenty_is_not_offered_to_be_made_a_twenty():
    attacker = thug({"offer": "highest_face", "limit": 19}, charges=1)
    assert charges(play(fg.fight, attacker, thug(), dice=[20, 1], choices=Player()).attacker) == [1]


@pytest.mark.parametrize("offer", ["two_dice", "second_die"])
def test_a_choice_of_dice_says_what_is_needed(offer):
    player = Player()
    play(fg.cast, wizard("Heal", {"offer": offer}, charges=1), "Heal", dice=[3, 12], choices=player)
    assert (player.asked[offer].against, player.asked["keep_die"].against) == (10, 10)


def test_a_reroll_is_advised_if_a_bonus_that_was_added_brings_success_within_reach():
    bonus, reroll = (
        charm({"offer": "bonus_before", "amount": 5}, charges=1),
        charm({"offer": "reroll"}, name="B", charges=1),
    )
    assert (
        play(
            fg.fight, thug(items=[bonus, reroll]), thug({"add": 4, "to": "fight"}), dice=[2, 19, 19], choices=Player()
        ).winner
        == "attacker"
    )


def test_a_pass_with_no_roll_takes_one_charge():
    assert charges(play(fg.stat_roll, thug({"flag": "passes"}, charges=3), "will", 30, dice=[]).figure) == [2]


def test_a_roll_within_an_attack_can_be_paid_for():
    attacker = thug(on("hits", {"to": "foe", "test": Stat.WILL, "against": 10}, slays=True))
    result = play(
        fg.fight, attacker, thug({**PAYS, "when": ["roll:will"]}), dice=[8, 1, 8], choices=Player(empower_will=3)
    )
    assert result.defender.health == 10 - 3


def test_nothing_is_shaken_off_that_is_not_there():
    assert refusal(fg.shake_off, thug(), "Slow") == "Slow"


def test_a_second_pair_of_dice_is_not_offered_after_the_first_is_declined():
    player, pair = Recorder(False), [charm({"offer": "two_dice"}, name=name, charges=1) for name in "AB"]
    play(fg.stat_roll, thug(items=pair), "will", 10, dice=[5], choices=player)
    assert [each.source for each in player.asked] == ["A"]


def test_a_twenty_heals_nobody_who_is_unhurt():
    result = play(fg.stat_roll, thug({"add": 2, "to": "twenty_heals"}), "will", 10, dice=[20])
    assert not happened(result, "note")


# Fights


def test_a_bonus_for_the_first_supporter_needs_one():
    assert damage(play(fg.fight, thug(), thug({"add": 1, "to": "foe_first_support"}), dice=[12, 1])) == (0, 4)


def test_two_things_that_weaken_a_blow_halve_it_once():
    weak = [charm({"halve": "down", "to": "damage"}, name=name) for name in "AB"]
    assert damage(play(fg.fight, thug(items=weak), thug(), dice=[16, 1])) == (0, 4)


def test_halving_all_damage_halves_the_elemental_extra_too():
    attacker, defender = thug(effects=["Elemental Hammer"]), thug({"halve": "down", "to": "damage_taken"})
    assert damage(play(fg.fight, attacker, defender, dice=[11, 1])) == (0, (3 + 5) // 2)


@pytest.mark.parametrize("healths", [(10, 4), (4, 10)])
def test_a_draw_that_fells_one_figure_is_a_kill_for_the_other_alone(healths):
    sides = [thug(on("kills", experience=5), health=each) for each in healths]
    assert left(play(fg.fight, *sides, dice=[12, 12])) == [
        ("experience", "attacker" if healths[0] == 10 else "defender")
    ]


def test_a_kill_can_set_off_a_further_attack():
    result = play(fg.fight, thug(on("kills", attack=0, facts=("shot",))), thug(health=1), dice=[12, 1, 13, 1])
    assert result.attacker.health == 10 - 3


def test_a_defenders_rule_about_pushing_knows_its_foe():
    player, defender = Player(), thug({"flag": "cannot_push", "when": ["foe:undead"]})
    play(fg.fight, "Skeleton", defender, dice=[1, 5], choices=player)
    assert player.asked["push_back"].answers == ("stay", "step_back")


@pytest.mark.parametrize("fact", ["attacking", "defending"])
def test_an_illusion_can_be_seen_through_from_one_side_alone(fact):
    sides = [thug({"flag": "breaks_illusions", "when": [fact]}), thug({"flag": "illusion"}, health=1)]
    result = play(fg.fight, *sides[:: 1 if fact == "attacking" else -1], dice=[])
    assert result.winner == ("attacker" if fact == "attacking" else "defender")


def test_a_trigger_that_misses_its_natural_or_was_not_declared_adds_nothing():
    for trigger in ({"natural": (19, 20)}, {"declared": True}):
        attacker = thug(on("hits", trigger, adds=3))
        assert damage(play(fg.fight, attacker, thug(), dice=[12, 1], choices=Player(use=False))) == (0, 4)


def test_a_declared_trigger_takes_one_charge():
    attacker = thug(on("hits", {"declared": True}, adds=3), charges=3)
    result = play(fg.fight, attacker, thug(), dice=[12, 1], choices=Player())
    assert (result.damage_to_defender, charges(result.attacker)) == (7, [2])


def test_a_trigger_of_another_moment_stays_out_of_a_fight():
    assert damage(play(fg.fight, thug(on("activates", damage=3)), thug(), dice=[12, 1])) == (0, 4)


def test_a_finishing_blow_that_falls_short_does_not_stop_a_later_trigger():
    attacker = thug(on("hits", adds=1, finishes=True), on("hits", adds=2))
    assert damage(play(fg.fight, attacker, thug(), dice=[12, 1])) == (0, 6)


def test_a_defender_that_finishes_its_foe_has_its_reward():
    defender = thug(on("kills", finishes=True, healing=3), health=5)
    assert play(fg.fight, thug(health=4), defender, dice=[1, 12]).defender.health == 8


def test_a_boost_cannot_use_a_charge_that_is_spent_already():
    player, attacker = Player(), thug(on("hits", adds=1, spends=True), on("hits", boosts=5), charges=3)
    assert damage(play(fg.fight, attacker, thug(), dice=[12, 1], choices=player)) == (0, 4 + 1 + 2)
    assert player.asked["boost"].source == "Charm"


@pytest.mark.parametrize(("will", "dealt", "after"), [(0, 4, 1), (1, 3, 0)])
def test_armour_from_a_stat_is_not_spent_for_no_gain(will, dealt, after):
    trigger = on("is_hit", armour=11, armour_from=Stat.WILL, spends=True)
    result = play(fg.fight, thug(), thug(trigger, {"add": will, "to": "will"}, charges=1), dice=[12, 1])
    assert (result.damage_to_defender, charges(result.defender)) == (dealt, [after])


def test_a_loser_neither_feeds_nor_makes_a_roll_harder():
    feeder = thug(on("loses", feeds=True), health=9)
    assert play(fg.fight, feeder, thug(), dice=[1, 12]).attacker.health == 5
    cursing = thug(on("loses", {"to": "foe", "test": Stat.WILL, "against": 10, "less_damage": True}, slays=True))
    assert play(fg.fight, cursing, thug(), dice=[1, 12, 11]).defender.health == 10


def test_a_cap_on_damage_takes_nothing_from_a_lesser_blow():
    assert damage(play(fg.fight, thug(), thug(on("suffers", leaves=5)), dice=[12, 1])) == (0, 4)


@pytest.mark.parametrize(("moment", "health"), [("would_fall", 6 - 1), ("is_damaged", 6 - 3)])
def test_only_a_last_chance_prevents_damage_that_is_not_the_blows(moment, health):
    attacker, defender = thug(on("hits", {"to": "foe"}, damage=3)), thug(on(moment, prevents=6), health=6)
    assert play(fg.fight, attacker, defender, dice=[12, 1]).defender.health == health


def test_a_blow_that_is_prevented_leaves_nothing_for_a_later_trigger():
    attacker, defender = thug(on("damages", healing=2), health=5), thug(on("suffers", prevents=9))
    assert play(fg.fight, attacker, defender, dice=[12, 1]).attacker.health == 5


def test_soaking_shares_its_charges_with_a_trigger_before_it():
    player, defender = Player(), thug(on("rolls", spends=True), on("is_damaged", soaks=9), charges=3)
    assert damage(play(fg.fight, thug(), defender, dice=[14, 1], choices=player)) == (0, 6 - 2)
    spent = thug(on("rolls", spends=True), on("is_damaged", soaks=9), charges=1)
    play(fg.fight, thug(), spent, dice=[14, 1], choices=(player := Player()))
    assert "soak" not in player.asked


def test_soaking_is_not_advised_with_the_charge_that_destroys_the_item():
    defender = thug(on("is_damaged", soaks=9, destroys=True), charges=1)
    assert damage(play(fg.fight, thug(), defender, dice=[14, 1], choices=Player())) == (0, 6)


def test_a_weapon_is_broken_once_and_a_spare_is_left():
    breaking = on("hits", {"to": "foe"}, breaks_weapon="any")
    result = play(fg.fight, thug(breaking, evolve(breaking, when=("melee",))), thug(items=["Hand Weapon"]), dice=[5, 1])
    assert names(result.defender.carried) == ["Hand Weapon"]


def test_a_shooters_trigger_can_break_its_bow_but_not_the_dagger_of_its_target():
    result = play(fg.shoot, figure("Archer", on("rolls", breaks_weapon="any")), "Thug", dice=[5, 9])
    assert "Bow" not in names(result.shooter.carried)
    result = play(fg.shoot, figure("Archer", on("hits", {"to": "foe"}, breaks_weapon="any")), "Thug", dice=[5, 1])
    assert names(result.target.carried) == ["Hand Weapon"]


def test_a_magic_weapon_is_dulled_and_loses_only_its_own_enchantment():
    blunting = on("rolls", breaks_weapon="mundane", dulls="Blunted")
    attacker = thug(blunting, effects=["Enchant Weapon", "Strength"])
    once = play(fg.fight, attacker, thug(), dice=[5, 1]).attacker
    twice = play(fg.fight, once, thug(), dice=[5, 1]).attacker
    assert sorted(each.lasting.name for each in twice.effects) == ["Blunted", "Strength"]
    assert "Hand Weapon" in names(twice.carried)


def test_nothing_is_laid_on_the_fallen():
    attacker = thug(on("hits", {"to": "foe"}, gives="Slow"))
    assert not play(fg.fight, attacker, thug(health=1), dice=[12, 1]).defender.effects


def test_what_is_left_to_the_table_says_who_did_it():
    for to, by in (("self", "defender"), ("foe", "attacker")):
        result = play(fg.fight, thug(on("hits", {"to": to}, table="knock_back", inches=2)), thug(), dice=[12, 1])
        assert [each.by.role for each in result.consequences] == [by]


def test_a_spell_that_a_blow_lays_leaves_its_part_to_the_table():
    attacker = thug(on("damages", {"to": "foe"}, spell="Mind Control", casting_roll=14))
    assert [role for _, role in left(play(fg.fight, attacker, thug(), dice=[12, 1, 2]))] == ["defender"]


def test_losing_a_spare_weapon_leaves_the_one_in_hand():
    spare = item("Dagger", triggers=(), clauses=charm({"offer": "pass_before", "amount": 20}).clauses, charges=1)
    holder = evolve(thug(items=["Two-Handed Weapon", spare]), in_hand=thug().in_hand)
    after = play(fg.stat_roll, holder, "will", 10, dice=[], choices=Player()).figure
    assert (names(after.items), after.in_hand) == (["Two-Handed Weapon"], holder.in_hand)


def test_a_trigger_follows_one_that_shaped_the_blow_and_prevents_nothing_of_a_blow_that_never_came():
    attacker = thug(on("rolls", damage=3), on("hits", adds=1), on("damages", prevents=5, healing=1))
    assert play(fg.fight, attacker, thug(), dice=[12, 1]).attacker.health == 10 - 3 + 1


def test_one_use_ends_one_dose_of_an_effect():
    dose = fg.entry("condition", "Dud", rules=RULES)
    dose = evolve(dose, on_weapon=False, clauses=charm({"end": "damage"}).clauses)
    assert len(play(fg.fight, thug(effects=[dose, dose]), thug(), dice=[12, 1]).attacker.effects) == 1


def test_an_effect_that_ends_with_damage_outlasts_a_discharge_that_did_none_by_itself():
    dose = evolve(fg.entry("condition", "Snap", rules=RULES), clauses=charm({"end": "damage"}).clauses)
    attacker, defender = thug({"add": 2, "to": "discharge"}, effects=[dose]), thug({"ignore": "elemental_damage_taken"})
    options = {"extra_elemental_needs_damage": False}
    assert play(fg.fight, attacker, defender, dice=[5, 1], options=options).attacker.effects


def test_an_illusion_that_wins_cannot_push_as_if_its_foe_were_immune():
    player, options = Player(), {"push_back": "damage_or_immunity"}
    play(fg.fight, thug({"flag": "illusion"}, health=1), thug(), dice=[12, 1], choices=player, options=options)
    assert not player.asked


def test_a_trigger_that_needs_a_point_of_damage_stays_out_of_a_lost_fight():
    attacker = thug(on("rolls", {"least": 1}, damage=3))
    assert damage(play(fg.fight, attacker, thug(), dice=[1, 5])) == (0, 0)


def test_an_effect_with_one_charge_is_spent_once_in_an_attack():
    triggers = on("hits", adds=1, spends=True), on("hits", adds=2, spends=True)
    dose = evolve(fg.entry("condition", "Snap", rules=RULES), triggers=triggers, charges=1)
    assert damage(play(fg.fight, thug(effects=[dose]), thug(), dice=[12, 1])) == (0, 4 + 1)


def test_a_weapons_guard_against_damage_holds_for_what_follows_a_blow():
    guard = item("Hand Weapon", id="guard", wielded=charm({"add": -2, "to": "damage_taken"}).clauses)
    defender = evolve(thug(items=["Bow", guard]), in_hand="guard")
    assert damage(play(fg.fight, thug(on("hits", {"to": "foe"}, damage=3)), defender, dice=[5, 1])) == (0, 1)


def test_bare_hands_do_not_break():
    attacker = thug(on("hits", {"to": "foe", "optional": True}, breaks_weapon="any"))
    play(fg.fight, attacker, "Wolf", dice=[5, 1], choices=(player := Player()))
    assert "use" not in player.asked


def test_the_odds_of_a_fight_name_each_winner():
    fought = odds.fight("Thug", "Thief", rules=RULES)  # Fight +2 and +1
    lost = sum(ours + 2 < theirs + 1 for ours in range(1, 21) for theirs in range(1, 21)) / 400
    assert fought.defender_wins == pytest.approx(lost)


def test_changes_add_up_and_know_if_they_are_more_than_damage():
    assert Change(3, toll=1).plus(Change(4, toll=2)) == Change(7, toll=3)
    assert Change(3).only_damage
    assert not any(each.only_damage for each in (Change(poison=True), Change(spent=(("charm", 1),))))


# Shots. An archer is Shoot +2.


def test_a_target_does_not_take_on_its_shooters_nature():
    shooter, target = figure("Archer", traits=["Undead"]), thug({"add": 3, "to": "armour", "when": ["self:undead"]})
    assert play(fg.shoot, shooter, target, dice=[15, 1]).damage == 7


def test_the_blast_of_a_misfire_is_an_attack():
    shooter = figure("Musketeer", {"add": 3, "to": "armour", "when": ["attack"]})
    assert play(fg.shoot, shooter, "Thug", dice=[1, 5, 19, 12, 1]).shooter.health == 10 - (12 + 5 - 11 - 3)


def test_a_shot_that_is_rerolled_can_still_hit_or_misfire():
    shooter = figure("Musketeer", {"offer": "reroll"}, charges=1)
    assert play(fg.shoot, shooter, "Thug", distance=20, dice=[1, 5, 12], choices=Player()).damage == 12 + 1 + 2 - 10
    assert happened(play(fg.shoot, shooter, "Thug", dice=[2, 5, 1, 3], choices=Player()), "misfire")


def test_two_upgrades_of_one_firearm_both_count():
    shooter = figure("Musketeer", items=["Double-barrelled", "Superior Craftsmanship"])
    results = [happened(play(fg.shoot, shooter, "Thug", dice=[1, 5, die]), "misfire")[0][1] for die in (4, 5)]
    assert results == ["has a misfire: Snap", "has a misfire: Dud"]


def test_each_dud_is_cleaned_and_then_loaded():
    shooter, states = figure("Duellist", effects=["Enchant Weapon (Pistol)"]), []
    for _ in range(2):
        shooter = play(fg.shoot, shooter, "Thug", dice=[1, 5, 6]).shooter
    for _ in range(4):
        shooter = fg.reload(shooter, rules=RULES)
        states.append((len(shooter.effects) - 1, sum(each.loaded for each in shooter.missiles)))
    assert states == [(1, 0), (1, 1), (0, 1), (0, 2)]


def test_a_spent_item_is_not_an_empty_barrel():
    assert not firearms.needs_loading(figure("Musketeer", items=[charm(charges=0), "Double-barrelled"]))


def test_a_crossbow_that_loses_a_charge_to_its_shot_is_still_unloaded():
    bow = item("Crossbow", charges=3, triggers=(on("rolls", spends=True),))
    (after,) = play(fg.shoot, thug(items=[bow, "Quiver"]), "Thug", dice=[5, 9]).shooter.missiles
    assert (after.charges, after.loaded) == (2, False)


def power(**changes):
    bow = item("Bow")
    return evolve(bow, id="ray", name="Ray", clauses=charm({"flag": "limited_shots"}).clauses, charges=3, **changes)


def test_a_limited_shot_waits_to_be_named_and_then_takes_one_charge():
    archer = figure("Archer", items=[power()])
    assert charges(play(fg.shoot, archer, "Thug", dice=[5, 9]).shooter) == [3]
    assert charges(play(fg.shoot, archer, "Thug", weapon="Ray", dice=[5, 9]).shooter) == [2]


def test_ammunition_can_be_given_as_an_item_and_costs_no_health():
    archer = figure("Archer", items=["Arrow of Piercing"], health=1)
    assert not play(fg.shoot, archer, "Thug", ammunition=archer.items[0], dice=[5, 9]).shooter.items


def test_a_named_crossbow_is_paid_for_with_its_own_shot_alone():
    archer = figure("Archer", items=["Vampiric Crossbow"], effects=["Enchant Weapon (arrow)"])
    assert refusal(fg.shoot, archer, "Thug", weapon="Bow", ammunition="Vampiric Crossbow") == "Vampiric Crossbow"
    after = play(fg.shoot, archer, "Thug", ammunition="Vampiric Crossbow", dice=[5, 19]).shooter
    assert (after.health, after.effects) == (8, ())


def test_the_unspent_copy_of_an_item_is_the_one_named():
    spent, fresh = (item("Vampiric Crossbow", charges=each) for each in (0, 1))
    after = play(fg.shoot, figure("Archer", items=[spent, fresh]), "Thug", ammunition=fresh.name, dice=[5, 19]).shooter
    assert charges(after) == [0, 0]


def test_where_missiles_are_mundane_a_named_power_adds_nothing():
    archer = evolve(figure("Archer", items=["Vampiric Crossbow"]), situation=Situation(mundane_missiles=True))
    assert play(fg.shoot, archer, "Thug", ammunition="Vampiric Crossbow", dice=[12, 1]).damage == 12 + 2 + 2 - 10


def test_a_wind_that_yields_to_others_counts_when_it_is_alone():
    archer = figure("Archer", effects=["Thundershaker"])
    assert play(fg.shoot, archer, "Thug", dice=[15, 1]).damage == 15 + 2 - 1 - 10


def test_a_missile_with_its_own_bonus_takes_the_shooters_modifiers_but_not_its_stat():
    archer = figure("Archer", {"add": 5, "to": "shot_bonus"}, {"add": -1, "to": "shoot"})
    assert play(fg.shoot, archer, "Thug", dice=[12, 1]).damage == 12 + 5 - 1 - 10


def test_an_enchanted_arrow_adds_to_a_mundane_bow_and_yields_to_a_better_magic_one():
    fine = item("Bow", wielded=charm({"add": 1, "to": "damage"}).clauses, name="Fine Bow", id="fine")
    for bow, dealt in (
        (fine, 12 + 2 + 1 + 1 - 10),
        (evolve(fine, magic=True, wielded=fine.wielded * 3), 12 + 2 + 3 - 10),
    ):
        archer = figure("Archer", items=[bow], effects=["Enchant Weapon (arrow)"])
        assert play(fg.shoot, archer, "Thug", dice=[12, 1]).damage == dealt


def test_each_figure_that_a_spreading_shot_reaches_has_its_own_cover():
    shot = Shot.checked("Coachman", "Thug", Sight(), None, "prepared", (), RULES, ["Thug", "Thug"])
    shot = evolve(shot, other_sights=(Sight(Cover.LIGHT), Sight(Cover.HEAVY)))
    assert [shot.contest(n).defender.bonus for n in range(3)] == [2, 2 + 2, 2 + 4]


def test_a_volley_goes_on_with_a_bow_once_a_limited_shot_is_spent():
    archer = figure("Archer", items=[evolve(power(), charges=2)])
    shot = Shot.checked(archer, "Thug", Sight(), "Ray", "prepared", (), RULES)
    weapons = []
    for _ in range(2):
        archer = play(fg.shoot, archer, "Thug", weapon="Ray", dice=[5, 9]).shooter
        weapons.append(shot.again(archer).load.weapon.name)
    assert weapons == ["Ray", "Bow"]


def test_the_odds_count_a_die_with_odd_faces():
    rules, even = fg.ruleset(books=["all"], critical_hits=False), figure("Archer", {"add": 1, "to": "even_roll"})
    hit = sum(ours + (ours % 2 == 0) > theirs for ours in range(1, 21) for theirs in range(1, 21)) / 400
    assert odds.shoot(even, "Thug", rules=rules).hit == pytest.approx(hit)


def test_a_decoy_draws_off_a_shooter_whose_die_has_odd_faces():
    shooter, target = figure("Archer", {"add": 1, "to": "even_roll"}), thug({"add": 5, "to": "decoy_on"})
    assert not play(fg.shoot, shooter, target, dice=[5]).hit


def test_a_figure_that_cannot_attack_in_a_fight_can_still_use_a_bow():
    assert play(fg.shoot, figure("Archer", {"flag": "cannot_attack"}), "Thug", dice=[15, 1]).hit


def test_where_missiles_are_mundane_a_ring_cannot_be_called_on_for_a_shot():
    archer = figure("Archer", {"flag": "declarable"}, {"add": 3, "to": "damage", "when": ["declared"]})
    archers = archer, evolve(archer, situation=Situation(mundane_missiles=True))
    assert [play(fg.shoot, it, "Thug", ammunition=it.items[0], dice=[12, 1]).damage for it in archers] == [7, 4]


def test_an_arrow_that_misses_its_spot_has_still_been_shot():
    archer = figure("Archer", items=["Explosive Arrow"])
    (target,) = play(fg.shoot, archer, "Thug", ammunition="Explosive Arrow", dice=[2]).targets
    assert (target.took_effect, target.hit) == (True, False)


def test_a_crossbow_that_its_own_shot_destroys_is_not_left_to_reload():
    bow = item("Crossbow", triggers=(on("rolls", destroys=True),))
    assert not play(fg.shoot, thug(items=[bow, "Quiver"]), "Thug", dice=[5, 9]).shooter.missiles


def test_a_din_goes_by_the_distance_of_each_figure():
    din = [{"add": amount, "to": to} for to, amount in (("din_radius", 6), ("din_against", 13), ("din_damage", 2))]
    shot = Shot.checked(figure("Coachman", *din), "Thug", Sight(distance=7), None, "prepared", (), RULES, ["Thug"])
    shot = evolve(shot, other_sights=(Sight(distance=6),))
    _, targets = shot.loose(Chance(fg.ScriptedDice([2, 9, 2, 9, 5])), shot.shooter, shot.targets)
    assert [each.damage for each in targets] == [0, 2]


def test_one_enchanted_arrow_and_no_quiver_is_no_volley():
    archer = thug(items=["Bow"], effects=["Enchant Weapon (arrow)"])
    with pytest.raises(fg.RuleViolation, match="Quiver"):
        odds.volley(archer, "Thug", turns=2, rules=RULES)


def test_a_shot_breaks_one_bow_of_two_and_has_no_help_from_a_sword():
    guard = item("Hand Weapon", id="guard", wielded=charm({"add": -2, "to": "damage_taken"}).clauses)
    archer = figure("Archer", on("rolls", breaks_weapon="any", damage=3), items=["Bow", guard])
    after = play(fg.shoot, evolve(archer, in_hand="guard"), "Thug", dice=[5, 9]).shooter
    assert (names(after.missiles), after.health) == (["Bow"], 10 - 3)


# Heritors. These are Fight +2, Shoot +0, Armour 10, Will +2 and Health 10. An attempt costs 1 Health, or 3 if it fails.


def gifted(*abilities, items=(), **more):
    stats = {"move": 6, "fight": 2, "shoot": 0, "armour": 10, "will": 2, "health": 10}
    return fg.figure("Heritor", traits=abilities, items=items, stats=stats, rules=GHOST, **more)


def ghost(resolver, *given, dice, choices=None, **more):
    script = fg.ScriptedDice(dice)
    result = resolver(*given, dice=script, choices=choices or Player(utilize=True), rules=GHOST, **more)
    assert not script.remaining
    return result


def test_an_ability_that_is_left_to_the_caller_says_so():
    result = fg.utilize(gifted("Surge (5)"), "Surge", dice=fg.ScriptedDice([5]), rules=GHOST)
    assert [(it.kind, it.who.role, it.source) for it in result.consequences] == [("ability", "figure", "Surge (5)")]
    assert (result.events[0].against, happened(result, "passed")) == (5, [("figure", "passes")])
    with pytest.raises(fg.RuleViolation, match="no ability"):
        fg.utilize(gifted("Surge (5)"), 5, dice=fg.ScriptedDice([]), rules=GHOST)


@pytest.mark.parametrize(("die", "hit"), [(5, True), (4, False)])
def test_a_trickshot_that_fails_leaves_the_cover(die, hit):
    archer = gifted("Trickshot (5)", items=["Bow", "Quiver"])
    result = ghost(fg.shoot, archer, gifted(), cover="heavy", dice=[die, 12, 8])
    assert (result.hit, happened(result, "roll")[0][0]) == (hit, "shooter")
    assert ghost(fg.shoot, archer, gifted(), hasty=True, dice=[12, 8]).hit


def test_a_target_tries_one_ability_after_another():
    archer, target = gifted(items=["Bow", "Quiver"]), gifted("Catch Missile (5)", "Shadowfold (5)")
    result = ghost(fg.shoot, archer, target, cover="light", dice=[4, 8])
    assert (result.hit, result.damage, result.targets[0].took_effect) == (False, 3 + 1, True)
    assert {role for role, _ in happened(result, "roll")} == {"target"}


@pytest.mark.parametrize(("utilization", "advice"), [(8, True), (9, False)])
def test_catching_a_missile_is_advised_if_it_saves_more_than_it_costs(utilization, advice):
    """A shot is worth 3 Health, and a chance p costs 3 - 2p: that pays above three in five."""
    player, target = Player(utilize=False), gifted(f"Catch Missile ({utilization})")
    ghost(fg.shoot, gifted(items=["Bow", "Quiver"]), target, dice=[2, 9], choices=player)
    assert player.asked["utilize"].advice == advice


@pytest.mark.parametrize(("die", "dealt"), [(8, (1 + 1, 4 + 1 + 3)), (7, (1 + 3, 4 + 1))])
def test_a_second_attempt_in_one_blow_is_harder(die, dealt):
    attacker = gifted("Crushing Blow (5)", "Mighty Strength (5)")
    assert damage(ghost(fg.fight, attacker, gifted(), dice=[12, 1, 5, die])) == dealt


def test_there_is_no_seventh_attempt():
    attacker = gifted("Crushing Blow (5)", effects=["Blood Burn"] * 6)
    assert damage(ghost(fg.fight, attacker, gifted(), dice=[12, 1])) == (0, 4)


def test_an_ability_builds_on_the_triggers_before_it_and_passes_over_one_for_another_natural():
    lucky, heavy = on("hits", {"utilization": 5, "natural": (19, 20)}, adds=1), on("hits", {"utilization": 5}, adds=3)
    assert damage(ghost(fg.fight, heritor(on("hits", adds=2), lucky, heavy), gifted(), dice=[12, 1, 5])) == (
        1,
        4 + 2 + 3,
    )


def test_no_ability_is_offered_for_a_roll_that_passes_or_a_blow_that_it_cannot_better():
    assert ghost(fg.stat_roll, gifted("Steelheart (5)"), "will", 10, dice=[8]).damage == 0
    assert damage(ghost(fg.fight, gifted("Crushing Blow (5)"), gifted(), dice=[5, 1])) == (0, 0)


@pytest.mark.parametrize(
    ("attacker", "defender", "advice"),
    [
        (["Crushing Blow (8)"], [], True),
        (["Crushing Blow (9)"], [], False),
        ([], ["Ironskin (10)"], True),
        ([], ["Ironskin (11)"], False),
    ],
)
def test_an_ability_in_a_fight_is_worth_the_damage_that_it_adds_or_saves(attacker, defender, advice):
    """Three points pay above three in five, and four above one in two. Ironskin is advised at any Health."""
    player = Player(utilize=False)
    ghost(fg.fight, gifted(*attacker), gifted(*defender, health=3 if defender else 10), dice=[14, 1], choices=player)
    assert player.asked["utilize"].advice == advice


def test_blood_burn_cannot_also_be_paid_for_the_roll():
    player, stubborn = (
        Player(utilize=True, empower_will=0),
        on("called_on", {"when": ("roll:will",), "utilization": 9}, bonus=5),
    )
    ghost(fg.stat_roll, heritor(stubborn, PAYS), "will", 20, dice=[2, 8], choices=player)
    assert player.asked["empower_will"].answers[-1] == 10 - 3


def test_a_heritor_in_a_spread_has_its_own_cover():
    gun = item("Blunderbuss")
    shooter, target = gifted(items=[gun]), gifted("Shadowfold (5)")
    shot = Shot.checked(shooter, target, Sight(), None, "prepared", (), GHOST, [target, target])
    shot = evolve(shot, other_sights=(Sight(Cover.HEAVY), Sight(intervening=1)))
    chance = Chance.of(fg.ScriptedDice([2, 9, 4, 15, 9, 15, 9]), Player(utilize=True))
    _, targets = shot.loose(chance, shot.shooter, shot.targets)
    assert [(each.hit, each.damage) for each in targets] == [(False, 0), (False, 3), (True, 15 - 1 + 2 - 10)]


def test_disarming_is_worth_four_damage_less_the_blow_that_is_given_up():
    for die, advice in ((9, True), (10, False)):  # a gain of 3 pays at this chance, and one of 2 does not
        player = Player(utilize=False)
        ghost(fg.fight, gifted("Disarm (8)"), gifted(items=["Hand Weapon"]), dice=[die, 1], choices=player)
        assert player.asked["utilize"].advice == advice


@pytest.mark.parametrize(("health", "advice"), [(7, True), (4, False)])
def test_a_second_attempt_is_not_advised_if_the_first_has_made_it_fatal(health, advice):
    player, attacker = Recorder(True), gifted("Mighty Strength (1)", "Crushing Blow (1)", health=health)
    ghost(fg.fight, attacker, gifted(), dice=[12, 1, 9, 9], choices=player)
    assert player.asked[1].advice == advice


@pytest.mark.parametrize(("spell", "advice"), [("Projectile Earth", True), ("Earth Blood", False)])
def test_a_spellshield_is_advised_against_harm_and_not_against_help(spell, advice):
    player, caster = Player(utilize=False), fg.figure("Warden", school="Earth", spells={spell: 10}, rules=GHOST)
    ghost(fg.cast, caster, spell, gifted("Spellshield (5)"), dice=[2], choices=player)
    assert player.asked["utilize"].advice == advice
