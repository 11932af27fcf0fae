"""What must hold of every die, question and event, whichever rule it comes from. An app relies on all of it."""

import re

import frostgrave_rules as fg
from frostgrave_rules.chance.source import Chance

AFTER_THE_DIE = {
    "reroll",
    "second_die",
    "bonus_after",
    "highest_face",
    "pay_health",
    "scroll",
    "empower",
    "empower_will",
}
FROM_A_SOURCE = {"reroll", "bonus_before", "bonus_after", "two_dice", "keep_die", "use", "utilize", "scroll", "soak"}


def is_text(text):
    return isinstance(text, str) and text != "" and "None" not in text


def is_kind(kind):
    return isinstance(kind, str) and re.fullmatch("[a-z_]+", kind)


def check_throw(die, who, why):
    assert isinstance(who, fg.Who) and is_text(why), (who, why)


def check_decision(asked):
    assert is_kind(asked.kind) and isinstance(asked.who, fg.Who) and is_text(asked.question), asked
    assert asked.default in asked.answers and asked.advice in asked.answers, asked
    assert is_text(asked.source) or (asked.source == "" and asked.kind not in FROM_A_SOURCE), asked
    assert asked.kind not in AFTER_THE_DIE or None not in (asked.die, asked.total, asked.against), asked


def check_note(entry):
    assert entry is not None
    if isinstance(entry, fg.Consequence):
        assert is_kind(entry.kind) and isinstance(entry.who, fg.Who) and is_text(entry.source), entry
        assert isinstance(entry.text, str) and isinstance(entry.what, str) and is_text(str(entry)), entry
    elif isinstance(entry, fg.Event):
        assert is_kind(entry.kind) and isinstance(entry.who, fg.Who) and is_text(str(entry)), entry
        assert is_text(entry.what) or entry.kind == "health", entry
        assert bool(entry.dice) == (entry.kind == "roll"), entry
        if entry.kind in ("roll", "damage"):
            assert sum(entry.dice) + sum(each.amount for each in entry.modifiers) == entry.value, entry


def check_refusal(rule, message):
    assert is_text(rule) and is_text(message), (rule, message)


def audit(monkeypatch):
    """Make the checks on everything that goes through a `Chance`, and on every refusal."""

    def checked(method, check):
        return lambda self, *given: check(*given) or method(self, *given)

    for owner, name, check in (
        (Chance, "throw", check_throw),
        (Chance, "choose", check_decision),
        (Chance, "note", check_note),
        (fg.RuleViolation, "__init__", check_refusal),
    ):
        monkeypatch.setattr(owner, name, checked(getattr(owner, name), check))
