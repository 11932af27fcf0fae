"""Fights to the finish in which an effect stacks."""

import pytest
from pytest import approx

import frostgrave_rules as fg
from frostgrave_rules import odds

PACK = """
name = "Rattles"
condition = [{{ name = "Rattled", repeat = "stack", {most} clauses = [{{ add = -1, to = "will" }}] }}]
trait = [{{ name = "Rattling", triggers = [{{ on = "hits", then.gives = "Rattled" }}] }}]
"""


def duel_of_rattlers(folder, most):
    (folder / "pack.toml").write_text(PACK.format(most=most))
    rules = fg.ruleset(books=[fg.load_pack(folder / "pack.toml")])
    pair = [fg.figure(name, traits=["Rattling"], rules=rules) for name in ("Thief", "Knight")]
    return odds.duel(*pair, rules=rules)


def test_an_endless_stack_is_refused(tmp_path):
    with pytest.raises(fg.LimitExceeded, match="give Rattled a lower `most`"):
        duel_of_rattlers(tmp_path, "")


def test_a_stack_with_a_limit_is_solved(tmp_path):
    """Will has no part in a fight."""
    assert duel_of_rattlers(tmp_path, "most = 3,").attacker_wins == approx(odds.duel("Thief", "Knight").attacker_wins)
