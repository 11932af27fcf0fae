"""Drinking a potion, or using a magic item that takes an action."""

from collections.abc import Iterable, Sequence

from attrs import evolve

from frostgrave_rules.catalog import naming
from frostgrave_rules.catalog.building import USUAL_CASTING_ROLL, FigureLike, as_figure
from frostgrave_rules.catalog.rulesets import as_rules
from frostgrave_rules.chance.choices import Choices
from frostgrave_rules.chance.dice import DiceLike
from frostgrave_rules.chance.source import Chance
from frostgrave_rules.errors import RuleViolation
from frostgrave_rules.model.arming import replacing, with_best_weapon
from frostgrave_rules.model.clauses import Fact, Flag, Quantity
from frostgrave_rules.model.figures import Figure
from frostgrave_rules.model.items import Item, ItemKind
from frostgrave_rules.model.magic import Aim, Category, Magic
from frostgrave_rules.model.rules import Ruleset
from frostgrave_rules.model.sheets import sheet_of
from frostgrave_rules.model.words.casting import CastingFact
from frostgrave_rules.resolve import deeds, landing, reacting, workings
from frostgrave_rules.resolve.acts import Act, Progress, Working
from frostgrave_rules.resolve.adapting import spell_view
from frostgrave_rules.resolve.aiming import Cover
from frostgrave_rules.resolve.changes import Change
from frostgrave_rules.resolve.events import tell
from frostgrave_rules.resolve.results import UseResult, account
from frostgrave_rules.resolve.workings import Aimed


def use(
    figure: FigureLike,
    item: str | Item,
    target: FigureLike | None = None,
    *,
    dice: DiceLike,
    targets: Iterable[FigureLike] = (),
    declare: str | None = None,
    cover: Cover | str | Sequence[Cover | str] = "none",
    intervening: int | Sequence[int] = 0,
    hasty: bool = False,
    distance: float | Sequence[float] | None = None,
    in_combat_with: Iterable[FigureLike] = (),
    rules: Ruleset | None = None,
    choices: Choices | None = None,
) -> UseResult:
    """Drink, throw or open a potion that the figure carries, or use an item such as a Ring of Transference.

    The other arguments are as in `cast`. Only the few potions that attack or are resisted roll any dice.
    """
    rules, chance = as_rules(rules), Chance.of(dice, choices)
    figure = as_figure(figure, rules)
    held, magic = usable(figure, naming.item(item, rules.content), rules)
    aimed = Aimed(target, targets, in_combat_with, cover, intervening, hasty, distance)
    work = workings.working(figure, "user", held, magic, aimed, declare, rules)
    progress, dared = workings.braves(chance, work, Progress(figure))
    if dared:
        tell(chance, "item_used", work.who, f"uses {held}")
        progress = begun(chance, work, progress._replace(user=after_use(progress.user, held)))
    done, affected = (landing.run if magic.spell else workings.run)(chance, work, progress)
    return UseResult(
        figure=done.user,
        target=affected[0].figure if affected else None,
        damage_to_target=affected[0].damage if affected else 0,
        targets=affected,
        **account(chance, workings.unmodelled(work, figure, works=dared)),
    )


def begun(chance: Chance, work: Working, progress: Progress) -> Progress:
    """It works with no roll. What counts as a spell still costs its user what that spell does."""
    act = Act(chance, work, progress._replace(works=True, roll=work.magic.casting_roll or USUAL_CASTING_ROLL))
    if work.magic.spell:
        if cost := sum([each.amount for each in work.source.clauses if each.to == Quantity.CASTING_COST]):
            tell(chance, "note", work.who, f"takes {cost} damage from {work.source}")
            act.change_user(Change(damage=cost))
        reacting.react(act, CastingFact.CAST)
    return act.progress


def usable(figure: Figure, wanted: Item, rules: Ruleset) -> tuple[Item, Magic]:
    rule = "Using Potions" if wanted.kind is ItemKind.POTION else wanted.name
    copies = [item for item in figure.carried if item.handle == wanted.handle]
    if not copies:
        raise RuleViolation(rule, f"{figure} does not carry {wanted}")
    if wanted.use is None:
        raise RuleViolation(rule, f"{wanted} is not something that a figure uses as an action in a game")
    held = next((item for item in copies if item.charges != 0), None)
    if held is None:
        raise RuleViolation(rule, f"{figure} has already used {wanted} in this game")
    view = sheet_of(figure, rules).view()
    if (illusion := view.flagged(Flag.ILLUSION)) and any(item.id == held.id for item in figure.type.gear):
        raise RuleViolation(illusion.source, f"the {held} that {figure} comes with is an illusion too")
    rolled_for = [it.what for it in wanted.use.deeds if it.do == "lay" and it.amount and wanted.use.aim is Aim.SELF]
    for effect in [each for each in figure.effects if each.name in rolled_for]:
        raise RuleViolation(rule, f"{figure} already has {effect}")
    if wanted.use.needs and not view.flagged(Flag(wanted.use.needs)):
        raise RuleViolation(rule, f"{wanted} is of no use to {figure}: {wanted.summary}")
    if deeds.shoots(wanted.use) and (barred := view.flagged(Flag.CANNOT_ATTACK)):
        raise RuleViolation(barred.source, f"{figure} cannot attack")
    if wanted.use.spell:
        spell = naming.spell(wanted.use.spell, rules.content)
        sighted = [Fact.LINE_OF_SIGHT] * (Category.LINE_OF_SIGHT in spell.categories)
        if barred := spell_view(figure, spell, rules, Fact.CASTING, *sighted).flagged(Flag.CANNOT_CAST):
            raise RuleViolation(barred.source, f"{figure} cannot cast {spell}")
    return held, wanted.use


def after_use(figure: Figure, held: Item) -> Figure:
    if held.kind is ItemKind.POTION:
        return replacing(figure, held, None)
    after = figure if held.charges is None else replacing(figure, held, evolve(held, charges=held.charges - 1))
    return after if after.weapon.id == figure.weapon.id else with_best_weapon(after)
