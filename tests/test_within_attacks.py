import frostgrave_rules as fg

RULES = fg.ruleset(books=["all"], wounded=True)


def test_a_wounded_twin_does_not_lower_a_will_roll_within_an_attack():
    """The two share a sheet, whose figure is whichever came first."""
    archer = fg.figure("Archer", items=["Stunning Arrow"], rules=RULES)
    hurt, whole = (fg.figure("Thug", stats={"will": 7}, health=health, rules=RULES) for health in (2, 10))
    fg.effective_stats(hurt, rules=RULES)
    shot = fg.shoot(archer, whole, ammunition="Stunning Arrow", dice=fg.ScriptedDice([10, 1, 13]), rules=RULES)
    assert (shot.hit, shot.target.effects) == (True, ())
