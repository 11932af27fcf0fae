"""The working and the assumptions that go with an answer."""

from collections.abc import Iterable, Iterator

from frostgrave_rules.model.clauses import Offer, Verb
from frostgrave_rules.model.entries import Entry
from frostgrave_rules.model.figures import Figure
from frostgrave_rules.model.items import ItemKind
from frostgrave_rules.model.mutations import PART
from frostgrave_rules.model.sheets import Active, Modifier
from frostgrave_rules.model.words.casting import CastingFlag
from frostgrave_rules.resolve.contests import Contest
from frostgrave_rules.resolve.damage import Blow
from frostgrave_rules.resolve.rolls import Roller


def _sum(modifiers: Iterable[Modifier]) -> str:
    return "".join([f", {each.amount:+} {each.source}" for each in modifiers])


def rolling(roller: Roller) -> str:
    die = f"{roller.die.number if roller.die.number > 1 else ''}d{roller.die.sides}"
    limit = f", held to {roller.bonus:+}" if roller.bonus < sum([each.amount for each in roller.modifiers]) else ""
    odd = dict.fromkeys(f", more on some faces for {it.source}" for face in roller.odd_faces for it in face.modifiers)
    return f"{roller.who}'s {roller.name}: {die}{_sum(roller.modifiers)}{limit}{''.join(odd)}"


def _damage(contest: Contest, blow: Blow) -> str:
    if blow.defences.immunity and not blow.riders:
        return f"no damage ({blow.defences.immunity})"
    parts = [f"then {amount:+} {source}" for source, amount in blow.past_armour]
    parts += [f"x{amount} {source}" for source, amount in blow.multipliers]
    parts += [f"+{blow.critical} on a natural {contest.critical}"] if contest.critical and blow.critical else []
    parts += [f"x{blow.critical_factor} on a natural {contest.critical}"] * bool(
        contest.critical and blow.critical_factor > 1
    )
    parts += [f"stopped by {blow.defences.immunity}"] if blow.defences.immunity else []
    parts += [f"{rider.amount:+} {rider.source}" for rider in blow.riders]
    elemental = blow.defences.elemental if blow.elemental or blow.riders else ()
    parts += [
        f"{'less' if _lessens(guard) else 'more for'} {guard.source}" for guard in (*elemental, *blow.defences.general)
    ]
    parts += ["poison"] if blow.poisons_from else []
    return ", ".join([f"{contest.damage_name.lower()}: that roll{_sum(blow.modifiers)}", *parts])


def _lessens(guard: Active) -> bool:
    return guard.amount < 0 or guard.clause.verb not in (Verb.ADD, Verb.MULTIPLY)


def working(contest: Contest) -> tuple[str, ...]:
    """Both rolls as they first are, and what a win does."""
    riposte = f"; {_damage(contest, contest.riposte)}" if contest.riposte else ""
    more = dict.fromkeys(f"{each.owner.who}'s {each.primed.source} comes into it" for each in contest.triggers)
    more |= dict.fromkeys(f"{source} draws off {amount} shots in 20" for source, amount in contest.decoys)
    attack = f"{rolling(contest.attacker)}; {_damage(contest, contest.attack)}"
    return attack, f"{rolling(contest.defender)}{riposte}", *more


def unspent(figures: Iterable[Figure], choices: object) -> Iterator[str]:
    """A warning for each item that would matter if anyone chose to use it."""
    if choices is not None:
        return
    for figure in dict.fromkeys(figures):
        for trait in figure.traits:
            ready = trait.spent_as and all(effect.name != trait.spent_as for effect in figure.effects)
            if ready or any(each.utilization for each in trait.triggers):
                yield _never_used(figure, trait.name)
        yield from (_never_used(figure, each.name) for each in figure.mutations if _is_optional(each))
        for effect in figure.effects:
            if _is_optional(effect.lasting):
                yield _never_used(figure, effect.name)
        for item in (*figure.items, *[each for each in figure.gear if each.family == PART]):
            insures = item.kind is ItemKind.SCROLL and any(known.spell.name == item.spell for known in figure.spells)
            if (_is_optional(item) and item.charges != 0) or insures:
                yield _never_used(figure, item.name)


def _is_optional(entry: Entry) -> bool:
    offers = any(each.verb is Verb.OFFER and each.to != Offer.POWER for each in entry.clauses)
    offers = offers or any(each.to == CastingFlag.PAYS_HEALTH for each in entry.clauses)
    return offers or any(
        each.optional or each.declared or each.then.soaks or each.then.boosts for each in entry.triggers
    )


def _never_used(figure: Figure, what: str) -> str:
    return f"{figure} never uses its {what}, as no choices were given (Advised() or --spend uses it)."
