"""Shooting with a bow or crossbow."""

from collections.abc import Iterable
from functools import lru_cache

from attrs import evolve, frozen

from frostgrave_rules import _checks
from frostgrave_rules._names import match
from frostgrave_rules.catalog import naming
from frostgrave_rules.catalog.building import FigureLike, as_figure
from frostgrave_rules.catalog.rulesets import as_rules
from frostgrave_rules.chance.choices import Choices
from frostgrave_rules.chance.dice import DiceLike, Who
from frostgrave_rules.chance.source import Chance
from frostgrave_rules.errors import RuleViolation
from frostgrave_rules.model.arming import is_magic, replacing
from frostgrave_rules.model.clauses import Ending, Fact, Flag, Quantity, Verb
from frostgrave_rules.model.figures import Figure
from frostgrave_rules.model.items import Item, ItemKind
from frostgrave_rules.model.magic import ARROW, Effect
from frostgrave_rules.model.missiles import named_among
from frostgrave_rules.model.rules import Ruleset
from frostgrave_rules.model.sheets import Active, Sheet, View, sheet_of
from frostgrave_rules.model.stats import Stat
from frostgrave_rules.model.words.shots import ShotFact
from frostgrave_rules.resolve import contests
from frostgrave_rules.resolve.aiming import (
    MOST_TARGETS,
    Cover,
    Sight,
    check_aim,
    check_range,
    dares,
    pick_victim,
    ranged,
)
from frostgrave_rules.resolve.changes import Change, Spent, ending, must_stand, suffer
from frostgrave_rules.resolve.contests import Contest, attack_facts, knowing
from frostgrave_rules.resolve.events import cast_list, tell
from frostgrave_rules.resolve.results import Affected, ShotResult, Winner, account


def shoot(
    shooter: FigureLike,
    target: FigureLike,
    *,
    dice: DiceLike,
    cover: Cover | str = "none",
    intervening: int = 0,
    hasty: bool = False,
    distance: float | None = None,
    weapon: str | Item | None = None,
    ammunition: str = "prepared",
    in_combat_with: Iterable[FigureLike] = (),
    rules: Ruleset | None = None,
    choices: Choices | None = None,
) -> ShotResult:
    """One shot. The shooter's die is rolled first, and a crossbow is left unloaded.

    Args:
        cover: "none", "light" or "heavy".
        intervening: The number of pieces of terrain, and of figures, between the two.
        hasty: Whether the shooter has moved in this activation.
        distance: In inches. Range is checked only if it is given.
        weapon: Which bow or crossbow, if it has several.
        ammunition: "prepared" shoots an enchanted or poisoned arrow if there is one; "plain" keeps it.
        in_combat_with: The other figures in the target's combat. A die with a side for each figure, the target's
            first, is rolled before the others and says which of them is shot at.
    """
    rules, chance = as_rules(rules), Chance.of(dice, choices)
    sight = Sight.checked(cover, intervening, hasty, distance)
    shot = Shot.checked(shooter, target, sight, weapon, ammunition, in_combat_with, rules)
    after, targets = shot.loose(chance, shot.shooter, shot.targets)
    return ShotResult(
        hit=targets[0].hit,
        damage=targets[0].damage,
        shooter=after,
        target=targets[0].figure,
        targets=targets,
        **account(chance, shot.unmodelled),
    )


def reload(figure: FigureLike, *, rules: Ruleset | None = None) -> Figure:
    """The figure with its crossbow loaded."""
    figure = as_figure(figure, as_rules(rules))
    must_stand(figure)
    if not any(item.reloads for item in figure.carried):
        raise RuleViolation("Crossbow", f"{figure} has nothing to reload")
    return reloaded(figure)


def reloaded(figure: Figure) -> Figure:
    empty = next((item for item in figure.carried if not item.loaded), None)
    return replacing(figure, empty, evolve(empty, loaded=True)) if empty else figure


@frozen(cache_hash=True)
class Shot:
    """A shot that the rules allow."""

    shooter: Figure
    targets: tuple[Figure, ...]
    who: tuple[Who, ...]
    weapon: str
    prepared: bool
    sight: Sight
    rules: Ruleset
    other_sights: tuple[Sight, ...] = ()
    """Of the others in the combat, where that is known. Otherwise they are taken to be as hidden as the target."""

    @classmethod
    def checked(
        cls,
        shooter: FigureLike,
        target: FigureLike,
        sight: Sight,
        weapon: str | Item | None,
        ammunition: str,
        in_combat_with: Iterable[FigureLike],
        rules: Ruleset,
    ) -> "Shot":
        shooter = as_figure(shooter, rules, "shooter")
        combat = (target, *_checks.several("in_combat_with", in_combat_with, MOST_TARGETS))
        targets = tuple(as_figure(each, rules, "target") for each in combat)
        prepared = match("ammunition", ammunition, ("prepared", "plain")) == "prepared"
        for figure in (shooter, *targets):
            must_stand(figure)
        bow = chosen_bow(shooter, weapon, rules)
        check_able(shooter, bow, prepared, rules)
        check_range(f"a {bow.type or bow}", bow.range, sight)
        check_aim(shooter, targets[0], sight, rules)
        who = cast_list(("shooter", shooter), *[("target", each) for each in targets])
        return cls(shooter, targets, tuple(who), bow.id, prepared, sight, rules)

    def _sight(self, struck: int) -> Sight:
        return self.other_sights[struck - 1] if struck and self.other_sights else self.sight

    def contest(self, struck: int) -> Contest:
        """The contest with one figure of the combat, as things stand before the shot."""
        sheets = sheet_of(self.shooter, self.rules), sheet_of(self.targets[struck], self.rules)
        return _missile(self.who[0], self.who[1 + struck], *sheets, self.weapon, self.prepared, self._sight(struck))[0]

    @property
    def unmodelled(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(rule for n in range(len(self.targets)) for rule in self.contest(n).unmodelled))

    def check_repeatable(self) -> None:
        """Raise unless the shooter could go on with plain arrows."""
        check_able(self.shooter, chosen_bow(self.shooter, self.weapon, self.rules), False, self.rules)

    def loose(
        self, chance: Chance, shooter: Figure, targets: tuple[Figure, ...]
    ) -> tuple[Figure, tuple[Affected, ...]]:
        """Shoot, with the figures as they now are."""
        rules, (first, *others) = self.rules, self.who
        affected = [Affected(figure=each) for each in targets]
        shooter, dared, _ = dares(chance, rules, first, shooter, targets)
        if not dared:
            return shooter, tuple(affected)
        struck = pick_victim(chance, first, others)
        sheets = sheet_of(shooter, rules), sheet_of(targets[struck], rules)
        contest, used_up = _missile(first, others[struck], *sheets, self.weapon, self.prepared, self._sight(struck))
        won, to_shooter, to_target = contests.play(chance, contest)
        victim = suffer(chance, others[struck], targets[struck], to_target, rules)
        affected[struck] = Affected(
            figure=victim, took_effect=True, hit=won is Winner.ATTACKER, damage=to_target.damage
        )
        also = tuple([each for each in used_up if each not in to_shooter.spent])
        shooter = suffer(chance, first, shooter, to_shooter.plus(Change(spent=also)), rules)
        bow = next(item for item in shooter.missiles if item.id == self.weapon and item.loaded)
        if bow.reloads:
            tell(chance, "note", first, "must reload")
            shooter = replacing(shooter, bow, evolve(bow, loaded=False))
        return shooter, tuple(affected)


def chosen_bow(shooter: Figure, name: str | Item | None, rules: Ruleset) -> Item:
    bows = shooter.missiles
    if name is not None:
        named = named_among(bows, name)
        wanted = named or naming.item(name, rules.content)
        bows = tuple(bow for bow in bows if bow.id == wanted.id)
        if not bows:
            raise RuleViolation("Shooting", f"{shooter} has no {wanted} to shoot with")
    if not bows:
        raise RuleViolation("Shooting", f"{shooter} has no bow or crossbow")
    # The one that it was given comes before its standard one.
    return next((bow for bow in reversed(bows) if bow.loaded), bows[-1])


def check_able(shooter: Figure, bow: Item, prepared: bool, rules: Ruleset) -> None:
    if barred := sheet_of(shooter, rules).view().flagged(Flag.CANNOT_SHOOT):
        raise RuleViolation(barred.source, f"{shooter} cannot shoot")
    if not bow.loaded:
        raise RuleViolation("Crossbow", f"{shooter}'s {bow} is not loaded")
    supplied = shooter.of_kind(ItemKind.QUIVER) or shooter.type.beast or (prepared and is_magic(shooter, ARROW))
    if bow.needs_quiver and not supplied:
        raise RuleViolation("Quiver", f"{shooter} needs a Quiver to shoot")


@lru_cache(maxsize=4096)
def _missile(
    first: Who, second: Who, shooter: Sheet, target: Sheet, bow: str, prepared: bool, sight: Sight
) -> tuple[Contest, Spent]:
    """The contest of a shot, and the effects that it uses up, hit or miss."""
    using = (bow, ARROW) if prepared else (bow,)
    magic_arrow = prepared and is_magic(shooter.figure, ARROW)
    kind = Fact.MISSILE if next(each for each in shooter.figure.missiles if each.id == bow).slots else ShotFact.OWN_SHOT
    view = shooter.view(Fact.ATTACK, Fact.SHOT, kind, Fact.ATTACKING, *target.as_foe, using=using)
    view = knowing(view, attack_facts(view, magic_weapon=magic_arrow))
    arrow = [(effect.handle, 1) for effect in shooter.figure.effects if prepared and effect.on == ARROW]
    used_up = tuple(dict.fromkeys([*ending(view, Ending.USE), *arrow]))
    if magic_arrow and is_magic(shooter.figure, bow):
        view = _one_magic_bonus(view, bow)
    return ranged(first, view, view.stat(Stat.SHOOT), second, target, sight), used_up


def _one_magic_bonus(view: View, bow: str) -> View:
    """A magic bow and a magic arrow do not add up, so the shooter takes the better bonus."""

    def from_magic(active: Active) -> bool:
        if isinstance(active.owner, Effect):
            return active.owner.lasting.enchants
        return active.owner is not None and active.source != active.owner.type

    def bonuses(on: str, to: Quantity) -> list[Active]:
        return [active for active in view.find(to, Verb.ADD) if active.on == on and from_magic(active)]

    def worth(on: str) -> list[int]:
        shoot, damage = (sum(each.amount for each in bonuses(on, to)) for to in (Quantity.SHOOT, Quantity.DAMAGE))
        return [shoot + damage, shoot]  # Shoot adds to damage too, so it wins a tie

    lesser = min((bow, ARROW), key=worth)
    return view._replace(without=(*bonuses(lesser, Quantity.SHOOT), *bonuses(lesser, Quantity.DAMAGE)))
