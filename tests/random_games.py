"""Random games that use all of a ruleset's content, and what must hold at every step of any game."""

from collections import Counter
from itertools import combinations
from math import dist
from random import Random

from attrs import evolve

import frostgrave_rules as fg
from frostgrave_rules import game, play
from frostgrave_rules.play.records import taken
from frostgrave_rules.play.seating import Seats
from frostgrave_rules.table import space

ROUND, ROUND_WITH_BOOKS = 6, 18
"""So many games in a row are dealt all of the content between them."""


def _share(entries, number, player, rules):
    games, listed = ROUND_WITH_BOOKS if rules.books else ROUND, list(entries)
    seats = [(each, seat) for each in range(games) for seat in range(2 + each % 3)]
    Random(number // games).shuffle(listed)
    return listed[seats.index((number % games, player)) :: len(seats)]


def _filled(trait, spell):
    filler = {"number": "2", "spell": spell}.get(trait.takes, "Vampire")
    return f"{trait.name.partition(' (')[0]} ({filler})" if trait.takes else trait


def warband(number, player, rules):
    """No legal one: its share of the spells, all easy to cast, and of the items, soldiers, creatures and traits."""
    content, random = rules.content, Random(number * 4 + player)
    spells = {spell.name: 6 for spell in _share(content.spells, number, player, rules)}
    spell = random.choice(list(spells))
    things = [item for item in content.items if item.name not in ("Unarmed", "Natural Weapons")]
    items = [f"{it.name} ({spell})" if it.names_spell else it for it in _share(things, number, player, rules)]
    traits = [_filled(it, spell) for it in _share(content.traits, number, player, rules)]
    kinds = _share([it for it in content.figures if it.kind in ("soldier", "creature")], number, player, rules)
    school = random.choice([each for each in content.schools if each.book == "Core Rules"])
    knowing = {"school": school, "spells": spells, "rules": rules}
    return evolve(
        fg.warbands.builtin(school, rules=rules),
        wizard=fg.figure("Wizard", id="wizard", items=items[::2], **knowing),
        apprentice=fg.figure("Apprentice", id="apprentice", items=items[1::2], **knowing),
        soldiers=(
            fg.figure("Thief", id="thief", items=items[::3], traits=traits, rules=rules),
            *[fg.figure(kind, id=f"soldier-{place}", rules=rules) for place, kind in enumerate(kinds)],
        ),
    )


def opening(number, *, scenario="Standard", edition="2e", books=(), turn_limit=12):
    """The start of a numbered game, for two to four players, with a mixture of tables and optional rules."""
    random = Random(number)
    switches = {name: random.random() < 0.6 for name in ("random_encounters", "wounded", "critical_hits")}
    rules = fg.ruleset(edition, books=books, turn_limit=turn_limit, **switches)
    width, depth = random.choice([(24, 24), (30, 24), (36, 36)])
    table = game.ruins(number, width=width, depth=depth, density=random.choice([0.5, 1, 2]))
    warbands = [warband(number, player, rules) for player in range(2 + number % 3)]
    return game.start(warbands, table, scenario=scenario, corners=random.random() < 0.3, rules=rules)


def check_treasure(before, state):
    assert [token.id for token in state.tokens[: len(before.tokens)]] == [token.id for token in before.tokens]
    for old, new in zip(before.tokens, state.tokens, strict=False):
        assert old.in_play or (old.secured_by, old.lost) == (new.secured_by, new.lost), f"{old.id} came back"
    carried = Counter(token.carrier for token in state.tokens if token.carrier)
    held = Counter({piece.id: piece.figure.treasure for piece in state.on_table})
    assert state.over or carried == held
    if state.over and not state.outcome.truncated:
        assert sum(state.outcome.treasure) + sum(token.lost for token in state.tokens) == len(state.tokens)


def check_places(state):
    for piece in state.on_table:
        assert piece.figure.health > 0, f"{piece} has no Health"
        assert space.fits(state.table, piece.body), f"{piece} is inside a wall at {piece.at!r}"
    for one, other in combinations(state.on_table, 2):
        level = -one.height + 1e-3 < one.at.z - other.at.z < other.height - 1e-3
        assert not level or dist(one.at[:2], other.at[:2]) > one.radius + other.radius - 1e-3, f"{one} is on {other}"


class Activations:
    """Each figure has one a turn, and one more for each that a spell has allowed it."""

    def __init__(self):
        self.spent = Counter()

    def check(self, before, state):
        if state.turn != before.turn:
            self.spent.clear()
        self.spent.subtract(extra.figure for extra in (Counter(state.extras) - Counter(before.extras)).elements())
        self.spent.update(event.who.id for event in state.events if event.kind == "activation")
        assert max(self.spent.values(), default=0) <= 1, f"{self.spent.most_common(1)} activated again"


def play_checked(state, seed, *, thoroughness=1.0):
    """Play a game out, asserting the invariants. Gives its last state, and the actions that were taken or tried.

    `thoroughness` is the share of steps at which every listed action is tried, and not just the one taken.
    """
    bots = [play.RandomBot(seed + player) for player in range(len(state.warbands))]
    dice, spare, random = fg.SeededDice(seed), fg.SeededDice(seed + 1), Random(seed)
    activations, tried = Activations(), []
    while not state.over:
        actions = game.legal_actions(state)
        assert actions and len(set(actions)) == len(actions), f"{state!r} lists {actions}"
        action = actions[0] if state.player is None else bots[state.player].act(state, actions)
        for other in actions if random.random() < thoroughness else ():
            _checked_step(state, other, spare, Seats([play.RandomBot(len(tried))] * len(bots), state))
            tried.append(other)
        after, step = _checked_step(state, action, dice, Seats(bots, state))
        tried.append(action)
        activations.check(state, after)
        if random.random() < 0.02 or (action.kind in ("cast", "use") and random.random() < 0.2):
            _check_twin(state, actions, step, after)
        state = after
    assert game.legal_actions(state) == ()
    assert fg.loads(fg.dumps((state, game.report(state)))) == (state, game.report(state))
    return state, tried


def _checked_step(state, action, dice, choices):
    try:
        after, step = taken(state, action, dice, choices)
        check_treasure(state, after)
        check_places(after)
    except Exception as error:
        error.add_note(f"in {state!r}, on: {action}")
        raise
    return after, step


def _check_twin(state, actions, step, after):
    twin, copy = fg.loads(fg.dumps((state, step)))
    assert twin == state and game.legal_actions(twin) == actions
    assert play.Record(rules_version="", start=twin, steps=(copy,), outcome=after.outcome).final == after
    assert game.svg(twin) == game.svg(state)
