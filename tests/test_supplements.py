"""Every resolved entry of a supplement has a case that comes out differently without what the entry does."""

import attrs
import pytest

import frostgrave_rules as fg
from frostgrave_rules._names import key
from frostgrave_rules.catalog.rulesets import shelves
from frostgrave_rules.catalog.titles import SUPPLEMENTS
from frostgrave_rules.interpret.cases import shipped_cases
from frostgrave_rules.interpret.reaching import agrees, plain, reach
from frostgrave_rules.interpret.running import play

RULES = fg.ruleset(books=["all"])
ENTRIES = [(kind, each) for kind, shelf in shelves(RULES).items() for each in shelf if each.book != "Core Rules"]
PLACES = {id(each): place for place, (_, each) in enumerate(ENTRIES)}
CASES = [case for case in shipped_cases() if case.setting.keys() & {"books", "options"}]
CASES = sorted((it for it in CASES if "mutations" not in it.source), key=lambda it: it.on_table)  # quick ones first
# What an entry is, as opposed to what it does.
DESCRIPTIVE = set(
    """id name book aliases family summary status left left_in kind takes value stats gear cost specialist bare_hands
    usual_weapon beast school casting_number categories origin price sale_price type slots names_spell
    ring""".split()  # noqa: SIM905
)
# The books list these and give them nothing to do.
NO_RULE = ("Powder Horn",)


def behaviour(entry):
    """The fields that say what it does, at their defaults. A figure's traits are entries of their own."""
    fields = [each for each in attrs.fields(type(entry)) if each.name not in DESCRIPTIVE]
    fields = [each for each in fields if each.name not in ("traits", "joins") or not isinstance(entry, fg.FigureType)]
    return {each.name: each.default for each in fields if getattr(entry, each.name) != each.default}


HELD = {}


def ids_in(value):
    """Of the entries that it is or holds. They are remembered, with the value, since few hold any given one."""
    if id(value) not in HELD:
        own = [value.id] if isinstance(value, fg.Entry) else []
        inner = [getattr(value, "traits", ()), getattr(value, "gear", ())] if own else ()
        HELD[id(value)] = value, set(own).union(*map(ids_in, value if isinstance(value, tuple) else inner))
    return HELD[id(value)][1]


def emptied(value, entry):
    if entry.id not in ids_in(value):
        return value
    if isinstance(value, tuple):
        return tuple([emptied(each, entry) for each in value])
    if type(value) is type(entry) and value.id == entry.id:
        return attrs.evolve(value, **behaviour(entry))
    if isinstance(value, fg.Entry):
        inner = {name: emptied(it, entry) for name in ("traits", "gear") if (it := getattr(value, name, ()))}
        return attrs.evolve(value, **inner) if any(it != getattr(value, name) for name, it in inner.items()) else value
    return value


def without(entry, rules):
    content = {
        each.name: emptied(getattr(rules.content, each.name), entry) for each in attrs.fields(type(rules.content))
    }
    # Rulesets that differ only in content would share their caches.
    options = rules.options.but({"turn_limit": 10_000 + PLACES[id(entry)]})
    return attrs.evolve(rules, content=type(rules.content)(**content), options=options)


def fails(case, rules):
    try:
        for played in play(case, rules):
            if isinstance(played.result, fg.RulesError) != bool(played.step.error):
                return True
            expected = played.step.expect.items()
            if played.unused_dice or played.unused_choices:
                return True
            if not all(agrees(value, plain(reach(played.result, path, rules))) for path, value in expected):
                return True
    except fg.RulesError:
        return True
    return False


TEXTS = [key.__wrapped__(repr([case.name, case.setting, [step.arguments for step in case.steps]])) for case in CASES]


def is_shown(entry):
    """A case is looked at if it names the entry, in its title if nowhere else."""
    name = key(entry.name.removesuffix(" (X)"))
    naming = [case for case, text in zip(CASES, TEXTS, strict=True) if name in text]
    both = ((case, case.rules(fg.ruleset())) for case in naming)
    return any(fails(case, without(entry, rules)) and not fails(case, rules) for case, rules in both)


@pytest.mark.parametrize("book", [each.title for each in SUPPLEMENTS])
def test_every_resolved_entry_changes_something(book):
    resolved = [(kind, each) for kind, each in ENTRIES if each.book == book and each.status is fg.Status.RESOLVED]
    # What these do is in their modules, which test_surprises.py takes away.
    resolved = [(kind, each) for kind, each in resolved if each.clauses or kind not in ("reality crack", "ambush card")]
    resolved = [(kind, each) for kind, each in resolved if kind != "campaign rule"]  # campaign steps, with cases
    lists = ("soldier", "creature", "object", "school", "condition", "trophy")
    idle = [each.name for kind, each in resolved if not behaviour(each) and kind not in lists]
    unshown = [each.name for kind, each in resolved if behaviour(each) and kind not in lists[3:] and not is_shown(each)]
    assert ([name for name in idle if name not in NO_RULE], unshown) == ([], [])


def test_an_entry_that_is_not_resolved_says_why():
    assert [each.name for _, each in ENTRIES if each.status is not fg.Status.RESOLVED and not each.left] == []
