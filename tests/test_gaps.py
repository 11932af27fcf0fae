"""What a game says that it leaves out."""

import frostgrave_rules as fg
from frostgrave_rules.game import gaps


def test_a_partial_effect_is_listed() -> None:
    rules = fg.ruleset(books=["forgotten_pacts"])
    branded = fg.figure("Thug", effects=["Mark of the Fang", "Mark of Life"], rules=rules)
    assert [gap.partition(":")[0] for gap in gaps.of_figure(branded)] == ["Mark of the Fang"]
