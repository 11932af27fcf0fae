"""Limits, and the defender's side of rules that the cases show for an attacker.

A thug is Fight +2, Armour 10, Will -1 and Health 10, so its winning die does 8 less than it shows to another thug.
"""

import pytest
from attrs import evolve
from resolving import (
    CRITICALS,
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
from frostgrave_rules.catalog.clause_forms import read_clause
from frostgrave_rules.model.figures import Situation
from frostgrave_rules.model.magic import Magic
from frostgrave_rules.model.stats import Stat


@pytest.mark.parametrize(
    ("resolver", "good", "bad"),
    [
        (fg.fight, {"attacker": "Thug", "defender": "Thug"}, "charging support"),
        (fg.shoot, {"shooter": "Archer", "target": "Thug"}, "cover intervening hasty distance also_at ammunition"),
        (fg.cast, {"caster": wizard("Heal"), "spell": "Heal"}, "target empower out_of_game targets in_combat_with"),
        (fg.stat_roll, {"figure": "Thug", "stat": "will", "target_number": 5}, "modifier"),
    ],
)
def test_a_bad_argument_is_named(resolver, good, bad):
    for name in [*good, *bad.split()]:
        with pytest.raises(fg.RulesError, match=rf"\b{name}\b"):
            play(resolver, dice=[], **good | {name: -1e9})


# Fights


@pytest.mark.parametrize(("ours", "theirs", "dealt"), [(1, 0, (0, 5)), (0, 1, (5, 0)), (1, 3, (6, 0)), (2, 2, (4, 4))])
def test_a_tie_is_broken_by_the_difference(ours, theirs, dealt):
    sides = [thug({"add": amount, "to": "tie_break"}) for amount in (ours, theirs)]
    result = play(fg.fight, *sides, dice=[12, 12])
    assert damage(result) == dealt
    raised = [each.who.role for each in result.events if ("Charm", abs(ours - theirs)) in each.modifiers]
    assert raised == ["attacker"] * (ours > theirs) + ["defender"] * (theirs > ours)


@pytest.mark.parametrize(("fact", "support"), [("defending", (0, 0)), ("supported", (1, 1)), ("outnumbered", (1, 0))])
def test_a_defender_has_its_own_facts(fact, support):
    defender = thug({"add": 3, "to": "damage", "when": [fact]})
    assert damage(play(fg.fight, thug(), defender, support=support, dice=[1, 12])) == (7, 0)


def test_the_attackers_support_is_not_the_defenders():
    defender = thug({"add": 3, "to": "damage", "when": ["supported"]})
    assert damage(play(fg.fight, thug(), defender, support=(1, 0), dice=[1, 12])) == (4, 0)


def test_a_limit_on_each_supporter_holds_down_a_better_one():
    attacker, defender = thug({"add": 1, "to": "support"}), thug({"at_most": 1, "to": "foe_support_each"})
    assert damage(play(fg.fight, attacker, defender, support=(2, 0), dice=[12, 1])) == (0, 6)


def test_support_can_be_limited_before_it_cancels():
    result = play(fg.fight, thug(), thug(), support=(4, 1), dice=[10, 1], options={"support_cap": "before_cancelling"})
    assert damage(result) == (0, 2 + 6 - 2)


@pytest.mark.parametrize(
    ("illusions", "winner"), [((1, 0), "defender"), ((0, 1), "attacker"), ((1, 1), "both")], ids=str
)
def test_an_illusion_that_is_seen_through_goes_with_no_roll(illusions, winner):
    sides = [thug(traits=["True Sight"], effects=["Illusionary Soldier"] * each) for each in illusions]
    result = play(fg.fight, *sides, dice=[])
    assert (result.winner, damage(result)) == (winner, illusions)
    assert happened(result, "winner") == [("attacker" if illusions[0] else "defender", "is seen to be an illusion")]


def test_a_plane_walker_is_never_in_combat():
    assert refusal(fg.fight, thug(), thug(effects=["Plane Walk"])) == "Plane Walk"


@pytest.mark.parametrize(
    ("health", "dice", "after"), [((5, 2), [12, 1], (8, 0)), ((2, 5), [1, 12], (0, 8)), ((5, 5), [12, 1], (5, 1))]
)
def test_only_a_kill_has_its_reward(health, dice, after):
    result = play(fg.fight, *[thug(on("kills", healing=3), health=each) for each in health], dice=dice)
    assert (result.attacker.health, result.defender.health) == after


def test_a_defender_can_add_to_its_blow_and_an_attacker_raise_its_armour():
    result = play(fg.fight, thug(on("is_hit", armour=1)), thug(on("hits", adds=3)), dice=[1, 12])
    assert damage(result) == (4 + 3 - 1, 0)


def test_a_declared_way_to_fight_keeps_the_support_and_the_charge():
    way = on("rolls", {"declared": True}, clauses=(read_clause({"add": 1, "to": "fight", "when": ["charging"]}),))
    result = play(fg.fight, thug(way), thug(), support=(1, 0), charging=True, dice=[10, 1], choices=Player())
    assert damage(result) == (0, 2 + 2 + 1)
    result = play(fg.fight, thug(way), thug(), support=(0, 1), dice=[1, 10], choices=Player(use=True))
    assert damage(result) == (2 + 2, 0)


@pytest.mark.parametrize(("to", "advice"), [("fight", True), ("damage", False), ("foe_roll", False)])
def test_a_declared_way_to_fight_is_advised_if_it_widens_the_lead(to, advice):
    player = Player(use=False)
    way = on("rolls", {"declared": True}, clauses=(read_clause({"add": 1, "to": to}),))
    play(fg.fight, thug(way), thug(), dice=[2, 1], choices=player)
    assert player.asked["use"].advice is advice


@pytest.mark.parametrize(
    ("dice", "winner"), [([12, 1], "attacker"), ([1, 12], "defender"), ([1, 5], None), ([9, 9], None)]
)
def test_only_a_winner_that_does_damage_may_push_if_damage_is_needed(dice, winner):
    player = Player()
    play(fg.fight, thug(), thug(), dice=dice, choices=player, options={"push_back": "damage"})
    assert [each.who.role for each in player.asked.values()] == [winner] * bool(winner)


def test_nobody_is_asked_to_push_the_fallen():
    player = Player()
    play(fg.fight, thug(), thug(health=1), dice=[12, 1], choices=player)
    assert not player.asked


@pytest.mark.parametrize(
    ("winner", "loser", "die", "answers"),
    [
        ([], ["clings"], 12, ("stay", "push", "step_back")),
        ([], ["clings"], 5, ("stay", "step_back")),
        ([], ["immovable"], 12, ("stay", "step_back")),
        ([{"add": 1, "to": "push"}], ["immovable"], 12, ("stay", "push", "step_back")),
    ],
)
def test_what_a_winning_defender_may_do(winner, loser, die, answers):
    player = Player()
    play(fg.fight, thug(*[{"flag": each} for each in loser]), thug(*winner), dice=[1, die], choices=player)
    assert player.asked["push_back"].answers == answers


@pytest.mark.parametrize(
    ("flag", "answer", "inches"), [("pushes_at_will", "push", 2), ("big", "push", 3), ("big", "step_back", 1)]
)
def test_a_long_push(flag, answer, inches):
    player = Player(push_back=answer, push_inches=2)
    result = play(fg.fight, thug({"add": 2, "to": "push"}, {"flag": flag}), thug(), dice=[12, 1], choices=player)
    assert [each.inches for each in result.consequences] == [inches]
    assert inches != 2 or player.asked["push_inches"].answers == (1, 2, 3)


def test_an_attacker_may_think_again_only_after_a_defender_has():
    lucky = thug({"offer": "reroll"}, charges=1)
    assert damage(play(fg.fight, lucky, lucky, dice=[10, 5, 12, 15], choices=Player())) == (0, 7)
    once = fg.ScriptedChoices([("reroll", False), ("reroll", True)])
    assert damage(play(fg.fight, lucky, thug(), dice=[5, 10], choices=once)) == (2, 0)


@pytest.mark.parametrize(
    ("dice", "said"),
    [
        ([20, 3], ("attacker", "wins on a natural 20")),
        ([3, 20], ("defender", "wins on a natural 20")),
        ([3, 19], ("defender", "wins")),
    ],
)
def test_the_explanation_names_the_winner(dice, said):
    result = play(fg.fight, thug(), thug(), dice=dice, options={"critical_hits": True})
    assert happened(result, "winner") == [said]
    assert len(happened(result, "damage")) == 1


def test_a_blow_that_finishes_a_foe_can_be_the_defenders():
    defender = thug(on("hits", adds=2, finishes=True))
    assert [play(fg.fight, thug(health=left), defender, dice=[1, 12]).damage_to_attacker for left in (6, 7)] == [6, 4]


def test_a_kill_and_its_reward_are_told_of_the_right_figures():
    result = play(
        fg.fight, thug(on("kills", healing=3), health=5), thug(on("kills", healing=3), health=2), dice=[12, 1]
    )
    assert (result.attacker.health, happened(result, "health")) == (8, [("defender", ""), ("attacker", "")])


def test_a_declared_trigger_still_works_when_a_tie_could_be_broken():
    attacker = thug({"add": 1, "to": "tie_break"}, on("hits", {"declared": True}, adds=2))
    assert damage(play(fg.fight, attacker, thug(), dice=[12, 12], choices=Player())) == (0, 4 + 1 + 2)


# Rolls


@pytest.mark.parametrize(("flag", "number", "sides"), [("three_dice", 3, 6), ("two_d10", 2, 10)])
def test_other_dice_for_a_d20(flag, number, sides):
    result = play(fg.stat_roll, thug({"flag": flag}), "will", 30, dice=[sides] * number)
    assert (result.success, result.total) == (True, number * sides - 1)
    assert result.events[0].modifiers == (("Will", -1),)
    with pytest.raises(fg.DiceError):
        play(fg.stat_roll, thug({"flag": flag}), "will", 30, dice=[sides + 1] * number)


def test_the_odds_count_what_is_added_to_an_even_die():
    """Each even face n beats n of the other's faces instead of n - 1, so it wins 10 more ways than 190."""
    chances = odds.fight(thug({"add": 1, "to": "even_roll"}), thug(), rules=RULES)
    assert chances.attacker_wins == pytest.approx(200 / 400)


@pytest.mark.parametrize(("die", "dealt"), [(17, 9), (18, 12), (20, 12)])
def test_the_wider_of_two_weaknesses_makes_a_twenty(die, dealt):
    weak = thug({"add": 1, "to": "foe_twenties"}, items=[charm({"add": 2, "to": "foe_twenties"}, name="Other")])
    assert damage(play(fg.fight, thug(), weak, dice=[die, 1])) == (0, dealt)


def test_the_worse_of_two_handfuls_is_by_their_totals():
    unlucky = thug({"flag": "two_d10"}, effects=["Mischance"])
    assert play(fg.stat_roll, unlucky, "will", 10, dice=[1, 9, 2, 3]).total == 4


def test_two_bonuses_are_both_added_and_both_spent():
    items = [charm({"offer": "bonus_before", "amount": 2}, name=name, charges=1) for name in ("One", "Two")]
    result = play(
        fg.stat_roll, thug({"add": 1, "to": "even_roll"}, items=items), "will", 20, dice=[10], choices=Player()
    )
    assert (result.total, [each.charges for each in result.figure.items]) == (14, [None, 0, 0])


def test_a_casting_takes_one_component_and_any_other_bonus():
    items = ["Spell Component (Heal)"] * 2 + [charm({"offer": "bonus_before", "amount": 2}, charges=1)]
    result = play(fg.cast, wizard("Heal", items=items), "Heal", dice=[15], choices=Player())
    assert result.casting_roll == 15 + 1 + 2


@pytest.mark.parametrize(("against", "advice"), [(3, False), (4, True)])
@pytest.mark.parametrize(("offer", "dice"), [("bonus_before", [5]), ("two_dice", [5])])
def test_nothing_is_advised_for_a_roll_that_the_lowest_die_reaches(offer, dice, against, advice):
    player = Player(**{offer: False})
    play(fg.stat_roll, thug({"offer": offer, "amount": 1}, charges=1), "fight", against, dice=dice, choices=player)
    assert (player.asked[offer].advice, player.asked[offer].against) == (advice, against)


@pytest.mark.parametrize(
    ("dice", "advice", "dealt"),
    [([13, 14], 1, (6, 6)), ([11, 14], 3, (6, 6)), ([7, 12], 0, (4, 0)), ([8, 12], 0, (4, 0))],
)
def test_health_is_paid_for_a_tie_if_that_costs_less_than_the_blow(dice, advice, dealt):
    player = Player()
    result = play(fg.fight, thug({"flag": "pays_health"}), thug(), dice=dice, choices=player)
    asked = player.asked["pay_health"]
    assert (asked.answers, asked.default, asked.advice) == (tuple(range(10)), 0, advice)
    assert (result.attacker.health, result.defender.health) == (10 - dealt[0] - advice, 10 - dealt[1])


@pytest.mark.parametrize("dice", [[14, 13], [1, 12]])
def test_health_is_not_asked_for_if_it_is_not_needed_or_not_enough(dice):
    player = Player()
    play(fg.fight, thug({"flag": "pays_health"}), thug(), dice=dice, choices=player)
    assert "pay_health" not in player.asked


@pytest.mark.parametrize(
    ("word", "die", "health", "after"),
    [("twenty_heals", 20, 5, 7), ("twenty_heals", 20, 9, 10), ("one_hurts", 1, 5, 3), ("one_hurts", 1, 2, 1)],
)
def test_a_natural_can_heal_or_hurt_whatever_kind_of_entry_says_so(word, die, health, after):
    result = play(fg.stat_roll, thug({"add": 2, "to": word}, health=health), "will", 10, dice=[die])
    assert result.figure.health == after
    assert happened(result, "note") == [("figure", f"sets off Charm with a natural {die}")]


@pytest.mark.parametrize(("stat", "total"), [("move", 12), ("health", 16)])
def test_stat_rolls_with_move_and_health(stat, total):
    result = play(fg.stat_roll, thug({"add": 0.5, "to": "move"}), stat, total, dice=[6])
    assert (result.total, result.success, result.events[0].against) == (total, True, total)


@pytest.mark.parametrize(
    ("die", "against", "said"),
    [(11, 10, "passes"), (10, 10, "fails"), (20, 30, "passes on a natural 20"), (1, 0, "fails on a natural 1")],
)
def test_a_stat_roll_says_how_it_went(die, against, said):
    last = play(fg.stat_roll, thug(), "will", against, dice=[die]).events[-1]
    assert (last.kind, last.what) == ("passed" if said.startswith("passes") else "failed", said)


def test_in_first_edition_a_natural_does_not_decide_a_stat_roll():
    rules = fg.ruleset("1e")
    assert not fg.stat_roll("Thug", "will", 30, dice=fg.ScriptedDice([20]), rules=rules).success
    assert fg.stat_roll("Thug", "fight", 2, dice=fg.ScriptedDice([1]), rules=rules).success


def test_a_pass_that_is_bought_takes_one_charge():
    result = play(
        fg.stat_roll, thug({"offer": "pass_before", "amount": 5}, charges=2), "will", 30, dice=[6], choices=Player()
    )
    assert (result.success, result.figure.items[0].charges) == (True, 1)


def test_a_will_roll_is_empowered_no_further_than_it_needs():
    player = Player(empower_will=3)
    result = play(fg.cast, wizard("Blinding Light"), "Blinding Light", wizard("Heal"), dice=[15, 8], choices=player)
    assert (player.asked["empower_will"].answers, result.resisted, result.target.health) == ((0, 1, 2, 3), True, 11)


def test_a_curse_that_bites_counts_its_damage():
    result = play(fg.shake_off, thug(effects=["Biting Curse"]), "Curse", dice=[2])
    assert (result.success, result.damage, result.figure.health) == (False, 3, 7)


def test_shaking_off_a_spell_knows_its_school():
    victims = [
        thug({"add": 5, "to": "roll", "when": [f"school:{it}"]}, effects=["Slow"]) for it in ("chronomancer", "witch")
    ]
    assert [play(fg.shake_off, each, "Slow", dice=[10]).total for each in victims] == [14, 9]


def stubborn(utilization):
    return on("called_on", {"when": ("roll:will",), "utilization": utilization}, bonus=5)


@pytest.mark.parametrize(("die", "total", "burn"), [(10, 10 + 2 + 5, 1), (9, 10 + 2, 3)])
def test_an_ability_adds_to_a_failed_roll_only_if_it_works(die, total, burn):
    figure = heritor(stubborn(10))
    result = fg.stat_roll(figure, "will", 15, dice=fg.ScriptedDice([10, die]), choices=Player(), rules=GHOST)
    assert (result.total, result.damage) == (total, burn)
    assert total in [sum(it.dice) + sum(each.amount for each in it.modifiers) for it in result.events]


@pytest.mark.parametrize(
    ("utilization", "bonus", "health", "against", "advice"),
    [(15, 0, 4, 15, True), (16, 0, 4, 15, False), (16, 1, 4, 15, True), (15, 0, 3, 15, False), (2, 0, 9, 19, False)],
)
def test_an_ability_is_advised_if_it_pays_and_cannot_be_fatal(utilization, bonus, health, against, advice):
    """Turning a roll is worth 10 Health, and a chance p of it costs 3 - 2p: that pays above one in four."""
    player = Player(utilize=False)
    figure = heritor(stubborn(utilization), {"add": bonus, "to": "roll"}, health=health)
    fg.stat_roll(figure, "will", against, dice=fg.ScriptedDice([10]), choices=player, rules=GHOST)
    assert (player.asked["utilize"].advice, player.asked["utilize"].against) == (advice, utilization)


# Damage and triggers


def test_two_like_reductions_both_count():
    padded = thug(*[{"add": -1, "to": "damage_taken"}] * 2)
    assert damage(play(fg.fight, thug(), padded, dice=[14, 1])) == (0, 4)


def test_elemental_damage_can_be_multiplied():
    assert damage(
        play(
            fg.fight,
            thug({"flag": "elemental_attack"}),
            thug({"multiply": 2, "to": "elemental_damage_taken"}),
            dice=[11, 1],
        )
    ) == (0, 6)


def test_two_absorbers_both_lose_charges():
    items = [charm({"absorb": "damage_taken"}, name=name, charges=2) for name in ("One", "Two")]
    result = play(fg.fight, thug(), thug(items=items), dice=[14, 1])
    assert (damage(result), [each.charges for each in result.defender.items]) == ((0, 2), [0, 0])


def test_charges_that_a_blow_took_are_gone_for_the_damage_that_follows_it():
    attacker = thug(on("hits", {"to": "foe"}, damage=3))
    result = play(fg.fight, attacker, thug({"absorb": "damage_taken"}, charges=5), dice=[12, 1])
    assert (damage(result), result.defender.items[0].charges) == ((0, 2), 0)


def test_damage_that_follows_a_blow_has_its_own_facts_and_keeps_the_poison():
    attacker = thug({"flag": "poison_attack"}, on("hits", {"to": "foe"}, damage=3, facts=("elemental",)))
    result = play(fg.fight, attacker, thug({"add": -1, "to": "elemental_damage_taken"}), dice=[12, 1])
    assert (damage(result), result.defender.poisoned) == ((0, 4 + 2), True)


def test_what_lessens_any_damage_meets_each_source_in_turn():
    padded = thug(on("suffers", prevents=1))
    assert damage(play(fg.fight, thug(on("hits", {"to": "foe"}, damage=3)), padded, dice=[12, 1])) == (0, 3 + 2)
    assert fg.fall(padded, 4, rules=RULES).damage == 5


@pytest.mark.parametrize(("prevents", "poisoned", "healed"), [(3, True, 7), (4, False, 5)])
def test_a_blow_that_is_wholly_prevented_neither_poisons_nor_feeds(prevents, poisoned, healed):
    leech = thug({"flag": "poison_attack"}, {"add": 2, "to": "healing"}, health=5)
    result = play(fg.fight, leech, thug(on("suffers", prevents=prevents)), dice=[12, 1])
    assert (result.defender.health, result.defender.poisoned) == (6 + prevents, poisoned)
    assert result.attacker.health == healed


def test_a_later_trigger_sees_what_was_left_of_a_blow():
    defender = thug(on("suffers", prevents=2), on("is_damaged", {"to": "foe", "least": 3}, damage=1))
    assert damage(play(fg.fight, thug(), defender, dice=[12, 1])) == (0, 2)
    assert damage(play(fg.fight, thug(), defender, dice=[13, 1])) == (1, 3)


def test_a_trigger_can_need_so_much_of_its_own_blow():
    attacker = thug(on("damages", {"to": "foe", "least": 4}, damage=1))
    assert [play(fg.fight, attacker, thug(), dice=[die, 1]).damage_to_defender for die in (11, 12)] == [3, 5]


def test_a_recoil_is_rounded_down():
    assert damage(play(fg.fight, thug(on("damages", recoils=True)), thug(), dice=[13, 1])) == (2, 5)


@pytest.mark.parametrize("upshot", [{"spends": True}, {"destroys": True}], ids=str)
@pytest.mark.parametrize(("copies", "dealt"), [(1, 3 + 3), (2, 2 + 3)])
def test_an_item_is_used_once_in_an_attack(upshot, copies, dealt):
    items = [charm(on("suffers", prevents=1, **upshot), charges=1)] * copies
    assert damage(play(fg.fight, thug(on("hits", {"to": "foe"}, damage=3)), thug(items=items), dice=[12, 1])) == (
        0,
        dealt,
    )


def test_a_trigger_spends_one_charge():
    result = play(fg.fight, thug(), thug(on("suffers", prevents=1, spends=True), charges=3), dice=[12, 1])
    assert result.defender.items[0].charges == 2


def test_a_survivor_outlives_a_fall_and_a_slaying():
    lucky = thug(on("would_fall", survives=True))
    assert fg.fall(lucky, 20, rules=RULES).figure.health == 1
    assert play(fg.fight, thug(on("hits", {"to": "foe"}, slays=True)), lucky, dice=[12, 1]).defender.health > 0


@pytest.mark.parametrize(
    ("charges", "health", "answers", "advice"), [(None, 3, (0, 1, 2), 0), (3, 10, (0, 1, 2, 3), 3)]
)
def test_a_boost_is_held_to_what_can_pay_for_it(charges, health, answers, advice):
    player = Player()
    play(fg.fight, thug(on("hits", boosts=5), charges=charges, health=health), thug(), dice=[12, 1], choices=player)
    asked = player.asked["boost"]
    assert (asked.answers, asked.default, asked.advice) == (answers, 0, advice)


def test_soaking_is_advised_short_of_the_charge_that_destroys_the_item():
    player = Player()
    play(fg.fight, thug(), thug(on("suffers", soaks=5, destroys=True), charges=3), dice=[11, 1], choices=player)
    asked = player.asked["soak"]
    assert (asked.answers, asked.default, asked.advice) == ((0, 1, 2, 3), 0, 2)


def test_a_trigger_does_not_poison_the_immune():
    attacker = thug(on("hits", {"to": "foe"}, poisoned=True))
    after = [play(fg.fight, attacker, thug(*its), dice=[12, 1]).defender for its in ([], [{"flag": "poison_proof"}])]
    assert [each.poisoned for each in after] == [True, False]


def test_a_broken_weapon_takes_its_enchantment_with_it_and_the_next_is_drawn():
    defender = thug(items=["Dagger"], effects=["Enchant Weapon", "Shield"])
    result = play(fg.fight, thug(on("hits", {"to": "foe"}, breaks_weapon="any")), defender, dice=[12, 1])
    assert (result.defender.weapon.name, names(result.defender.effects)) == ("Dagger", ["Shield"])
    assert happened(result, "item_ruined") == [("defender", "loses its Hand Weapon")]


def test_a_roll_within_an_attack_is_not_made_against_nobody():
    """The further attack is no figure's, so the thug's trigger has nobody to test."""
    spiky = thug(on("is_hit", {"to": "foe", "test": Stat.WILL, "against": 10}, damage=1))
    result = play(fg.fight, thug(on("hits", {"to": "foe"}, attack=0)), spiky, dice=[12, 1, 13, 1, 2])
    assert damage(result) == (1, 4 + 3)


def test_an_attack_that_no_figure_makes_has_none_of_its_targets_bonuses():
    strong = thug({"add": 5, "to": "damage"}, on("hits", {"to": "foe"}, damage=1))
    assert damage(play(fg.fight, thug(on("hits", {"to": "foe"}, attack=1)), strong, dice=[10, 1, 12, 1])) == (0, 2 + 3)


@pytest.mark.parametrize(
    ("victim", "dice", "blinded"),
    [
        ([], [12], True),
        ([], [13], False),
        ([{"flag": "spell_proof", "when": ["spell:blinding light"]}], [], False),
        ([{"add": 1, "to": "roll", "when": ["resisting", "school:thaumaturge"]}], [12], False),
        ([{"add": 15, "to": "shrugs_on"}], [15], False),
        ([{"add": 15, "to": "shrugs_on"}], [14, 12], True),
    ],
)
def test_a_spell_that_a_blow_lays_is_resisted_as_a_spell(victim, dice, blinded):
    attacker = thug(on("hits", {"to": "foe"}, spell="Blinding Light", casting_roll=12))
    effects = play(fg.fight, attacker, thug(*victim), dice=[10, 1, *dice]).defender.effects
    assert [(each.name, each.casting_roll) for each in effects] == [("Blinding Light", 12)] * blinded


@pytest.mark.parametrize("stage", ["before_multipliers", "after_multipliers"])
def test_a_critical_hit_can_multiply(stage):
    options = {"critical_hits": True, "critical_multiplier": 2, "critical_stage": stage}
    assert damage(play(fg.fight, thug(), thug(), dice=[20, 1], options=options)) == (0, 12 * 2 + 5)
    assert play(fg.cast, wizard("Push"), "Push", thug(), dice=[15, 20, 1], options=options).consequences[0].inches == 45


def test_a_discharge_that_does_nothing_heals_nobody():
    attacker = thug({"add": 2, "to": "discharge"}, {"add": 2, "to": "healing"}, health=5)
    result = play(
        fg.fight,
        attacker,
        thug({"ignore": "damage_taken", "when": ["melee"]}, {"at_most": 0, "to": "elemental_damage_taken"}),
        dice=[12, 1],
    )
    assert (damage(result), result.attacker.health) == ((0, 0), 5)


def test_poisoning_and_its_cure_are_told_apart():
    poisoned = play(fg.fight, thug({"flag": "poison_attack"}), thug(), dice=[12, 1])
    cured = play(fg.cast, wizard("Heal"), "Heal", poisoned.defender, dice=[15])
    assert [happened(each, "poison")[0][1] for each in (poisoned, cured)] == ["is poisoned", "is cured of poison"]


def test_a_trigger_reads_the_facts_of_the_blow_that_it_is_about():
    """The attacker's blow is magic and the defender's is not."""
    rules = on("hits", {"when": ("magic",)}, adds=1), on("is_hit", {"when": ("magic",)}, armour=3)
    assert damage(play(fg.fight, thug({"flag": "magic_attack"}, *rules), thug(*rules), dice=[12, 12])) == (4, 4 + 1 - 3)


def test_each_copy_of_an_item_can_be_spent_once_within_an_attack():
    attacker = thug(on("hits", {"to": "foe"}, spell="Blinding Light", casting_roll=12))
    for copies, dice, blinded in [(1, [2], True), (2, [2, 15], False)]:
        defender = thug(items=[charm({"offer": "reroll"}, charges=1)] * copies)
        script = fg.ScriptedChoices([("reroll", True)] + [("reroll", False)] * (copies - 1) + [("reroll", True)])
        result = play(fg.fight, attacker, defender, dice=[10, 1, 1, *dice], choices=script)
        assert bool(result.defender.effects) is blinded


# Shots. An archer is Shoot +2.


@pytest.mark.parametrize(("dice", "dealt"), [([5], 0), ([6, 12, 1], 7)])
def test_a_decoy_draws_off_even_the_best_shot(dice, dealt):
    archer, target = figure("Archer", stats={"shoot": 5}), thug({"add": 5, "to": "decoy_on"})
    result = play(fg.shoot, archer, target, dice=dice)
    assert (result.hit, result.damage) == (bool(dealt), dealt)


def test_a_shadow_walker_can_be_shot_at_from_12_inches_and_no_further():
    assert play(fg.shoot, "Archer", "Shadow-Walker", distance=12, dice=[12, 1]).damage == 4
    assert refusal(fg.shoot, "Archer", "Shadow-Walker", distance=12.5) == "Shadow-Walker"
    assert refusal(fg.cast, wizard("Elemental Bolt"), "Elemental Bolt", "Shadow-Walker", distance=13) == "Shadow-Walker"


def test_a_target_knows_who_shoots_and_with_which_spell():
    for fact in ("foe:wizard", "spell:bone dart", "school:necromancer"):
        target = thug({"add": 2, "to": "armour", "when": [fact]})
        assert play(fg.cast, wizard("Bone Dart"), "Bone Dart", target, dice=[10, 10, 1]).damage_to_target == 3


def test_a_spells_attack_knows_its_target_and_its_casters_nature():
    caster = wizard("Bone Dart", {"add": 2, "to": "damage", "when": ["foe:thug"]}, {"flag": "poison_attack"})
    result = play(fg.cast, caster, "Bone Dart", thug(), dice=[10, 10, 1])
    assert (result.damage_to_target, result.target.poisoned) == (7, True)


@pytest.mark.parametrize(("dice", "said"), [([12, 1], "hits Thug"), ([1, 12], "misses")])
def test_the_explanation_says_whether_a_shot_hit(dice, said):
    assert happened(play(fg.shoot, "Archer", "Thug", dice=dice), "winner") == [("shooter", said)]


def test_a_shot_into_combat_names_the_figure_that_it_falls_on():
    result = play(fg.shoot, "Archer", "Thug", in_combat_with=["Thief"], dice=[2, 12, 1])
    assert [(each.who.name, each.value) for each in result.events if each.kind == "health"] == [("Thief", 6)]
    assert [each.who.name for each in result.events if each.kind == "roll"] == ["Archer", "Thief"]
    assert result.events[0].what.endswith("falls on Thief")


def test_an_ordinary_hit_leaves_the_treasure():
    assert play(fg.shoot, "Archer", thug(treasure=True), dice=[12, 1]).target.treasure


def test_an_arrow_of_free_will_must_do_damage():
    archer, thrall = figure("Archer", items=["Quiver of Free Will"]), thug(effects=["Mind Control"])
    after = [play(fg.shoot, archer, thrall, dice=[die, 1]).target for die in (8, 9)]
    assert [names(each.effects) for each in after] == [["Mind Control"], []]


@pytest.mark.parametrize("bow", ["Bow (+1 Shoot)", "Bow (+1 damage)"])
def test_a_magic_bow_and_an_enchanted_arrow_give_the_better_bonus(bow):
    archer = figure("Archer", items=[bow], effects=["Enchant Weapon (Arrow)"])
    assert play(fg.shoot, archer, thug(), dice=[12, 12]).damage == 5


def test_an_explosive_arrow_attacks_as_a_grenade_whoever_shoots_it():
    archer = figure("Archer", {"add": 4, "to": "damage"}, items=["Explosive Arrow"])
    result = play(fg.shoot, archer, thug(), ammunition="Explosive Arrow", hasty=True, dice=[8, 10, 10])
    assert result.damage == 3
    result = play(fg.shoot, archer, thug(), ammunition="Explosive Arrow", dice=[7])
    assert (result.hit, result.target.health) == (False, 10)


@pytest.mark.parametrize(("die", "health"), [(14, 10), (13, 8)])
def test_a_din_hurts_a_target_that_fails_its_will_roll(die, health):
    shooter = figure("Crossbowman", items=["Deafening Crossbow"])
    assert play(fg.shoot, shooter, thug(), distance=6, dice=[1, 12, die]).target.health == health


def test_a_shot_says_when_it_had_to_guess_the_distance():
    def guesses(shooter, **more):
        return [it for it in play(fg.shoot, shooter, thug(), dice=[1, 12], **more).unmodelled if "no distance" in it]

    keen = figure("Archer", {"add": 1, "to": "shoot", "when": ["close_range"]})
    assert guesses(keen) == ['Bow: no distance was given, so the target is taken to be more than 12" away']
    assert len(guesses(figure("Crossbowman", items=["Deafening Crossbow"]))) == 1
    assert guesses(keen, distance=3) == guesses("Archer") == []


def test_an_empty_quiver_is_of_no_more_use():
    result = play(fg.shoot, figure("Archer", items=["Misticene Quiver"]), thug(), dice=[1, 12])
    assert "Misticene Quiver" not in names(result.shooter.carried)


def test_dense_material_limits_missiles_alone():
    dense = thug(traits=["Dense Material"])
    assert damage(play(fg.fight, thug(), dense, dice=[16, 1])) == (0, 8)
    for archer, dealt in [
        (figure("Archer", items=["Bow (+1 Shoot)"]), 3),
        (figure("Archer", effects=["Enchant Weapon (Arrow)"]), 4),
    ]:
        assert play(fg.shoot, archer, dense, dice=[16, 1]).damage == dealt


def test_a_shot_needs_the_weapon_and_the_ammunition_that_it_names():
    assert refusal(fg.shoot, "Archer", "Thug", weapon="Crossbow") == "Shooting"
    with pytest.raises(fg.UnknownName, match="plain"):
        play(fg.shoot, "Archer", "Thug", ammunition="plian", dice=[])


def test_each_glamour_in_a_combat_calls_for_its_roll():
    result = play(fg.shoot, "Archer", "Thug", in_combat_with=[wizard("Beauty", effects=["Beauty"])], dice=[2])
    assert (happened(result, "roll"), result.hit) == ([("shooter", "Will Roll against Beauty")], False)


def test_a_volley_goes_on_with_the_same_weapon_after_a_charge_is_spent():
    archer = figure("Archer", on("rolls", spends=True), charges=2)
    hit = sum(mine + 2 > theirs + 2 and mine + 2 > 10 for mine in range(1, 21) for theirs in range(1, 21)) / 400
    assert odds.volley(archer, thug(health=1), turns=2, distance=20, rules=RULES).kill == pytest.approx(
        1 - (1 - hit) ** 2
    )


def test_those_who_see_the_unseen_can_aim_a_spell_at_them():
    result = play(
        fg.cast,
        wizard("Bone Dart", {"flag": "sees_unseen"}),
        "Bone Dart",
        thug(effects=["Invisibility"]),
        dice=[10, 10, 1],
    )
    assert result.damage_to_target == 5


def test_an_item_that_is_named_for_a_shot_must_be_paid_for():
    vampiric = figure("Crossbowman", items=["Vampiric Crossbow"], health=2)
    assert refusal(fg.shoot, vampiric, "Thug", ammunition="Vampiric Crossbow") == "Vampiric Crossbow"
    quiver = "Quiver of the Wind Goddess"
    after = play(fg.shoot, figure("Archer", items=[quiver]), "Thug", ammunition=quiver, dice=[1, 12]).shooter
    assert refusal(fg.shoot, after, "Thug", ammunition=quiver) == quiver


def test_a_figure_that_cannot_attack_cannot_throw_fire():
    meek = thug({"flag": "cannot_attack"}, items=["Explosive Cocktail"])
    assert refusal(fg.use, meek, "Explosive Cocktail", targets=["Thief"]) == "Charm"


@pytest.mark.parametrize("how", ["null_field", "mundane_items", "mundane_missiles"])
def test_without_magic_a_wand_cannot_shoot_and_a_javelin_is_mundane(how):
    def stilled(each):
        return evolve(each, situation=Situation(**{how: True}))

    assert refusal(fg.shoot, stilled(thug(items=["Horn of Hellfire"])), "Thug") in ("Horn of Hellfire", "Shooting")
    thrower, wraith = thug(items=["Javelin"], weapon="Javelin", effects=["Enchant Weapon"]), "Wraith"
    assert [bool(play(fg.shoot, each, wraith, dice=[18, 1]).damage) for each in (thrower, stilled(thrower))] == [
        True,
        False,
    ]


def test_a_figure_that_cannot_attack_cannot_blow_a_horn_of_hellfire():
    assert refusal(fg.shoot, thug({"flag": "cannot_attack"}, items=["Horn of Hellfire"]), "Thug") == "Charm"


def test_a_trigger_of_one_weapons_shot_is_not_anothers():
    own = on("hits", {"to": "foe", "when": ("own_shot",)}, damage=3)
    assert play(fg.shoot, figure("Archer", own), thug(), dice=[12, 1]).damage == 4


def test_a_spreading_shot_is_an_area():
    archer = figure("Archer", {"add": 2, "to": "spread"})
    assert play(fg.shoot, archer, thug({"add": 3, "to": "armour", "when": ["area"]}), dice=[12, 1]).damage == 1


# Magic


def test_a_scroll_is_of_one_spell():
    assert refusal(fg.cast, wizard("Heal", items=["Scroll of Shield"]), "Strength") == "Spellcasting"


def test_one_point_is_enough_to_empower_with_and_the_last_is_kept():
    after = [play(fg.cast, wizard("Shield", health=health), "Shield", empower=1, dice=[9]) for health in (2, 1)]
    assert [(each.success, each.caster.health) for each in after] == [(True, 1), (False, 1)]


def test_empowering_offers_what_items_and_health_can_pay():
    player = Player(empower=4)
    caster = wizard("Shield", {"offer": "power"}, charges=2, health=3)
    result = play(fg.cast, caster, "Shield", dice=[6], choices=player)
    assert (player.asked["empower"].answers, player.asked["power_from_items"].answers) == ((0, 1, 2, 3, 4, 5), (1, 2))
    assert (result.success, result.caster.health, result.events[0].against) == (True, 1, 10)


@pytest.mark.parametrize(
    ("die", "said"),
    [(7, "fails to cast Shield by 3"), (10, "casts Shield, and the Casting Roll counts as 14"), (14, "casts Shield")],
)
def test_a_casting_says_how_it_went(die, said):
    assert play(fg.cast, wizard("Shield"), "Shield", dice=[die]).events[1].what == said


def test_a_casting_says_when_it_had_to_guess_the_distance():
    puppeteer = wizard("Mind Control", items=["Hypnotic Puppet"])
    guessed = "Hypnotic Puppet: no distance was given, so the target was not near enough."
    assert guessed in play(fg.cast, puppeteer, "Mind Control", thug(), dice=[8]).unmodelled
    assert guessed not in play(fg.cast, puppeteer, "Mind Control", thug(), distance=3, dice=[8]).unmodelled


def test_a_targets_unmodelled_rule_is_listed_for_its_own_spell_alone():
    target = thug(items=[evolve(charm(), left="Something.", left_in=("spell:slow",))])
    listed = [play(fg.cast, wizard(spell), spell, target, dice=[8]).unmodelled for spell in ("Slow", "Curse")]
    assert listed == [("Charm: Something.",), ()]


@pytest.mark.parametrize(
    ("spell", "target", "said"), [("Slow", None, "no target was named"), ("Power Word", None, "no spell was declared")]
)
def test_a_spell_that_is_applied_to_nothing_says_so(spell, target, said):
    assert any(said in each for each in play(fg.cast, wizard(spell), spell, target, dice=[15]).unmodelled)


def test_a_pendant_lets_a_spell_for_oneself_be_shared():
    wearer = thug(items=["Shielding Pendant"])
    result = play(fg.cast, wizard("Elemental Shield"), "Elemental Shield", wearer, distance=12, dice=[15])
    assert names(result.target.effects) == ["Elemental Shield"]
    assert refusal(fg.cast, wizard("Elemental Shield"), "Elemental Shield", wearer, distance=13) == "Range"


def test_transpose_takes_two_figures_that_can_both_be_seen():
    assert refusal(fg.cast, wizard("Transpose"), "Transpose", targets=["Thug", "Thief", "Knight"]) == "Transpose"
    hidden = [thug(), thug(effects=["Invisibility"])]
    assert refusal(fg.cast, wizard("Transpose"), "Transpose", targets=hidden) == "Invisibility"


def test_a_plane_walker_can_cast_on_itself_alone_and_no_blast_reaches_it():
    walker = wizard("Shield", effects=["Plane Walk"])
    assert "Shield" in names(play(fg.cast, walker, "Shield", dice=[15]).caster.effects)
    assert refusal(fg.cast, walker, "Shield", thug()) == "Plane Walk"
    assert not play(fg.cast, wizard("Grenade"), "Grenade", targets=[walker], dice=[15]).targets[0].took_effect


def test_a_friend_that_lets_a_spell_work_has_not_resisted_it():
    result = play(fg.cast, wizard("Blink"), "Blink", thug(), dice=[15], choices=Player(resist=False))
    assert (result.resisted, result.targets[0].took_effect) == (False, True)


def test_a_push_sets_off_nothing_and_is_critical_like_any_attack():
    target = thug(on("is_hit", {"to": "foe"}, damage=1))
    result = play(fg.cast, wizard("Push"), "Push", target, dice=[15, 20, 1], options={"critical_hits": True})
    assert (result.consequences[0].inches, result.damage_to_caster) == (20 + 10 - 10 + 5, 0)
    assert happened(result, "damage") == [("target", "Inches of push")]


@pytest.mark.parametrize(("health", "most", "usual"), [(14, 5, 5), (3, 3, 2)])
def test_a_ring_of_transference_gives_what_there_is_and_is_advised_to_keep_a_point(health, most, usual):
    player, giver = Player(), wizard("Heal", items=["Ring of Transference"], health=health)
    result = play(fg.use, giver, "Ring of Transference", thug(health=1), dice=[], choices=player)
    assert (player.asked["transfer"].answers[-1], result.target.health) == (most, 1 + usual)


def test_decay_takes_what_was_on_that_weapon_and_leaves_the_one_in_hand():
    target = thug(items=["Bow", "Dagger"], weapon="Dagger", effects=["Poison (Bow)", "Shield"])
    after = play(fg.cast, wizard("Decay"), "Decay", target, declare="Bow", dice=[15]).target
    assert (after.weapon.name, names(after.effects), after.missiles) == ("Dagger", ["Shield"], ())


def test_a_critical_failure_can_pick_a_spell_or_a_weapon_at_random():
    caster = figure("Wizard", spells={"Draining Word": 10, "Decay": 10}, items=["Dagger", "Bow"])
    cursed = play(fg.cast, caster, "Draining Word", declare="Heal", dice=[1, 2], options=CRITICALS).caster
    assert [each.spell for each in cursed.effects] == [caster.spells[1].spell.name]
    arms = [each for each in caster.carried if each.kind in ("melee", "missile")]
    after = play(fg.cast, caster, "Decay", thug(), dice=[1, 2], options=CRITICALS).caster
    assert [each for each in caster.carried if each not in after.carried] == [arms[1]]


def test_a_critical_failure_does_not_poison_the_immune():
    caster = wizard("Poison Dart", {"flag": "poison_proof"})
    assert not play(fg.cast, caster, "Poison Dart", thug(), dice=[1], options=CRITICALS).caster.poisoned


def test_a_critical_teleport_leaves_an_action():
    result = play(fg.cast, wizard("Teleport"), "Teleport", dice=[20], options=CRITICALS)
    assert [(it.who.role, it.source) for it in result.consequences if it.kind == "extra_action"] == [
        ("caster", "Teleport")
    ]
    assert happened(result, "note")[0][1].startswith("rolls a critical success")


@pytest.mark.parametrize(("will", "health"), [(4, 0), (5, 30 - 4 * 5)])
def test_a_critical_banish_tells_strong_demons_from_weak(will, health):
    demon = figure("Minor Demon", stats={"will": will, "health": 30})
    assert (
        play(fg.cast, wizard("Banish"), "Banish", targets=[demon], dice=[20, 10], options=CRITICALS).target.health
        == health
    )


def test_a_critical_decay_takes_bows_and_shields_but_no_magic():
    target = figure("Knight", items=["Bow", "Dagger (+1 Fight)"])
    result = play(fg.cast, wizard("Decay"), "Decay", target, dice=[20], options=CRITICALS)
    left = [each.name for each in result.target.carried if each.kind in ("melee", "missile", "shield")]
    assert (left, result.targets[0].took_effect) == (["Dagger (+1 Fight)"], True)


def test_a_scroll_that_can_be_read_again_is_read_first():
    reader = wizard("Heal", items=["Scroll of Shield", "Wand of Lost Magic (Shield)"])
    assert [each.charges for each in play(fg.cast, reader, "Shield", dice=[]).caster.items] == [None, 2]


def test_a_scrolls_casting_roll_has_its_margin():
    """20 against Summon Demon's 12 is a margin of 8."""
    reader = wizard("Heal", items=["Scroll of Summon Demon"])
    result = play(fg.cast, reader, "Summon Demon", dice=[], options={"scroll_casting_roll": 20})
    assert [each.what for each in result.consequences if each.kind == "summon"] == ["Minor Demon"]


def test_a_scroll_is_lost_on_a_target_that_is_immune():
    result = play(fg.cast, wizard("Heal", items=["Scroll of Slow"]), "Slow", thug({"flag": "spell_proof"}), dice=[])
    assert (result.success, result.caster.items) == (False, ())
    assert happened(result, "failed") == [("caster", "fails to cast Slow because of Charm")]


@pytest.mark.parametrize(("will", "roll"), [(0, 15), (-1, 17)])
def test_a_will_is_broken_below_nothing(will, roll):
    caster = wizard("Shield", {"add": 2, "to": "roll", "when": ["broken_will"]}, stats={"will": will})
    assert play(fg.cast, caster, "Shield", dice=[15]).casting_roll == roll


def test_a_limit_on_range_holds_for_a_spell_that_has_none():
    caster = wizard("Slow", {"at_most": 8, "to": "spell_range", "when": ["casting"]})
    assert play(fg.cast, caster, "Slow", thug(), distance=8, dice=[15]).success
    assert refusal(fg.cast, caster, "Slow", thug(), distance=9) == "Range"


def test_an_item_that_counts_as_a_spell_is_barred_like_one():
    wand = evolve(charm(name="Wand"), use=Magic(spell="Slow"))
    assert refusal(fg.use, thug(items=[wand], effects=["Blinding Light"]), wand) == "Blinding Light"


def test_restoration_ends_what_lowers_a_stat_and_nothing_else():
    drinker = thug(items=["Potion of Restoration"], effects=["Strength", "Blinding Light", "Possess", "Slow"])
    after = play(fg.use, drinker, "Potion of Restoration", dice=[]).figure
    assert {"Strength", "Possess"} <= set(names(after.effects)) and "Blinding Light" not in names(after.effects)


def test_a_spell_with_no_target_does_no_damage():
    assert play(fg.cast, wizard("Wall"), "Wall", dice=[15]).damage_to_target == 0


def test_a_comet_strikes_its_target_harder_than_those_beside_it():
    """It is a +3 attack on the one and +1 on the others, each with +4 damage."""
    result = play(fg.cast, wizard("Comet"), "Comet", targets=["Thug", "Thug", "Thug"], dice=[15, *[10, 1] * 3])
    assert [each.damage for each in result.targets] == [7, 5, 5]


def test_scatter_takes_one_token_of_two():
    carrier = evolve(thug(treasure=True), treasure=2)
    assert play(fg.cast, wizard("Scatter"), "Scatter", carrier, dice=[15, 2]).target.treasure == 1


def test_stolen_health_is_changed_by_the_casters_nature_and_not_the_victims():
    rule = {"add": -1, "to": "healing_taken"}
    pairs = [(wizard("Steal Health", rule, health=5), thug()), (wizard("Steal Health", health=5), thug(rule))]
    assert [play(fg.cast, it, "Steal Health", foe, dice=[15, 2]).caster.health for it, foe in pairs] == [7, 8]


def test_a_glove_that_is_not_used_catches_nothing():
    target = thug(items=["Spellcatcher Glove"])
    result = play(fg.cast, wizard("Bone Dart"), "Bone Dart", target, dice=[10, 10, 1], choices=Player(catch=False))
    assert result.damage_to_target == 5


def test_the_later_of_a_plain_and_a_critical_casting_stands():
    slowed = play(fg.cast, wizard("Slow"), "Slow", thug(), dice=[20], options=CRITICALS).target
    again = play(fg.cast, wizard("Slow"), "Slow", slowed, dice=[15], options=CRITICALS).target
    assert [fg.effective_stats(each, rules=RULES).move for each in (slowed, again)] == [4, 6]


def test_a_caster_that_is_spurned_can_be_replaced_by_another():
    failed = play(fg.cast, wizard("Control Animal", id="one"), "Control Animal", "Wolf", dice=[1], options=CRITICALS)
    assert not failed.targets[0].took_effect
    assert (
        refusal(fg.cast, failed.caster, "Control Animal", failed.target, options=CRITICALS)
        == "Caster Spurned (Control Animal)"
    )
    assert play(fg.cast, wizard("Control Animal", id="two"), "Control Animal", failed.target, dice=[15, 2]).success


def test_what_only_a_game_can_do_of_a_critical_is_listed():
    listed = play(fg.cast, wizard("Possess"), "Possess", thug(), dice=[1, 2], options=CRITICALS).unmodelled
    assert any(each.startswith("Possess (critical): ") for each in listed)
    assert not any("None" in each for each in listed)


def test_a_spell_on_the_table_can_be_named_for_dispelling():
    result = play(fg.cast, wizard("Dispel"), "Dispel", declare="wall", dice=[15])
    assert [each.what for each in result.consequences] == ["Wall"]


def test_in_first_edition_beauty_guards_against_an_area():
    rules = fg.ruleset("1e")
    caster, target = (
        fg.figure("Wizard", spells={"Grenade": 10}, rules=rules),
        fg.figure("Wizard", effects=["Beauty"], rules=rules),
    )
    result = fg.cast(caster, "Grenade", targets=[target], dice=fg.ScriptedDice([1]), rules=rules)
    assert (result.success, result.casting_roll) == (False, 0)


def test_a_casting_can_set_off_a_band_of_a_further_roll():
    caster = wizard("Shield", on("rolls", {"when": ("casting",), "roll": (3, 7)}, damage=2))
    assert [play(fg.cast, caster, "Shield", dice=[15, die]).damage_to_caster for die in (2, 7, 8)] == [0, 2, 0]


def test_a_thrown_potion_has_no_hindrance_unless_it_is_given_one():
    result = play(fg.use, thug(items=["Explosive Cocktail"]), "Explosive Cocktail", targets=["Thug"], dice=[10, 10])
    assert result.damage_to_target == 3


def test_a_mutation_keeps_the_damage_and_is_rolled_on_d10s():
    """Crystalline Body halves starting Health."""
    assert [fg.mutate(thug(health=left), "Crystalline Body", rules=RULES).health for left in (8, 4)] == [3, 1]
    assert play(fg.roll_mutation, thug(), dice=[10, 10, 2]) == play(fg.roll_mutation, dice=[10, 10, 2])
    with pytest.raises(fg.DiceError):
        play(fg.roll_mutation, dice=[11, 1, 1])


# Hazards


def test_a_fall_lists_the_rule_that_it_leaves_out():
    assert [each.partition(":")[0] for each in fg.fall("Whip-Master", 4, rules=RULES).unmodelled] == ["Whip-Master"]
    assert fg.fall("Thug", 0).damage == 0


def test_a_swimmer_comes_to_no_harm():
    swimmer = thug(traits=["Amphibious"])
    result = play(fg.swim, swimmer, dice=[])
    assert (result.success, result.damage, result.figure) == (True, 0, swimmer)
