"""What the supplements' fighting gear adds to saved values."""

import frostgrave_rules as fg
from frostgrave_rules.model.reports import Award, WarbandReport


def test_a_trait_that_names_a_creature_is_saved():
    rules = fg.ruleset(books=["Blood Legacy", "Forgotten Pacts"])
    hunter = fg.figure("Thug", traits=["Magic Attacks (Undead)"], effects=["Mark of Life"], rules=rules)
    assert fg.loads(fg.dumps(hunter)) == hunter


def test_a_loss_of_experience_is_saved():
    loss = WarbandReport(awards=(Award(why="a pendant", experience=-40),))
    assert fg.loads(fg.dumps(loss)) == loss
