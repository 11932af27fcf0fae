"""A word that nothing reads is a rule that silently does nothing, and one that no entry uses is dead code."""

import re
from enum import StrEnum
from pathlib import Path

from frostgrave_rules._names import key
from frostgrave_rules.model import clauses, words

SOURCE = Path(words.__file__).parents[2]
CODE = " ".join(path.read_text("utf-8") for path in SOURCE.rglob("*.py") if "words" not in path.parent.name)
BOOKS = " ".join(path.read_text("utf-8") for path in (SOURCE / "catalog/books").rglob("*.toml"))
WORDS = [
    word
    for module in (clauses, *words._SUBJECTS)
    for each in vars(module).values()
    if isinstance(each, type) and issubclass(each, StrEnum) and each is not clauses.Verb
    for word in each
]
# A wizard's limit on a stat is looked up by the stat's name.
LIMITS = {"most_fight", "most_shoot", "most_will", "most_health"}


def test_every_word_is_used_by_an_entry():
    assert {word.value for word in WORDS} - set(re.findall(r'"(\w+)(?=")', BOOKS)) <= LIMITS


def test_every_flag_and_quantity_is_read_by_the_engine_or_by_another_entry():
    in_code = set(re.findall(r"(\w+(?:Flag|Quantity|Offer)|Flag|Quantity|Offer|Stat)\.([A-Z_0-9]+)", CODE))
    read = {word.value for word in WORDS if {(type(word).__name__, word.name), ("Stat", word.name)} & in_code}
    named = {key(name) for name in re.findall(r'"(?:self|foe):([^"]+)"', BOOKS + CODE)}
    listed = {*words.FLAGS, *words.QUANTITIES, *words.OFFERS}
    assert {word for word in listed - read - LIMITS if key(word) not in named} == set()
