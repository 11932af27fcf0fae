"""Shooting with a missile weapon, or with a natural attack."""

from collections.abc import Iterable, Iterator

from attrs import evolve, frozen

from frostgrave_rules import _checks
from frostgrave_rules.catalog.building import FigureLike, as_figure
from frostgrave_rules.catalog.rulesets import as_rules
from frostgrave_rules.chance.choices import Choices
from frostgrave_rules.chance.dice import DiceLike, Who
from frostgrave_rules.chance.source import Chance
from frostgrave_rules.errors import BadArgument, RuleViolation
from frostgrave_rules.model.arming import replacing
from frostgrave_rules.model.entries import has_flag
from frostgrave_rules.model.figures import Figure
from frostgrave_rules.model.items import Item
from frostgrave_rules.model.rules import Ruleset
from frostgrave_rules.model.sheets import View, sheet_of
from frostgrave_rules.model.words.shots import ShotFlag, ShotQuantity
from frostgrave_rules.resolve import contests, firearms, heritors
from frostgrave_rules.resolve.aiming import (
    MOST_TARGETS,
    Cover,
    Sight,
    check_aim,
    check_range,
    check_shootable,
    dares_aim,
    pick_victim,
)
from frostgrave_rules.resolve.changes import Change, Spent, deprived, must_stand, suffer
from frostgrave_rules.resolve.contests import Contest
from frostgrave_rules.resolve.events import cast_list
from frostgrave_rules.resolve.loads import PREPARED, Load, check_able, load_of, reads_distance, view_of
from frostgrave_rules.resolve.results import Affected, ShotResult, Winner, account
from frostgrave_rules.resolve.shot_contests import contest_of
from frostgrave_rules.resolve.shot_effects import deafened, finds_spot, stripped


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
    ammunition: str | Item = PREPARED,
    in_combat_with: Iterable[FigureLike] = (),
    also_at: Iterable[FigureLike] = (),
    rules: Ruleset | None = None,
    choices: Choices | None = None,
) -> ShotResult:
    """One shot. The shooter's die is rolled first, and a crossbow or firearm is left unloaded.

    Args:
        cover: "none", "light" or "heavy".
        intervening: The number of pieces of terrain, and of figures, between the two.
        hasty: Whether the shooter has moved in this activation.
        distance: In inches. Range is checked only if it is given.
        weapon: Which missile weapon or natural attack, if it has several.
        ammunition: "prepared" shoots an enchanted or poisoned arrow if there is one; "plain" keeps it. Or the name
            of a piece of magic ammunition, which is used up, or of an item whose power is called on for this shot.
        in_combat_with: The other figures in the target's combat. A die with a side for each figure, the target's
            first, is rolled before the others and says which of them is shot at.
        also_at: The other figures that a spreading or piercing shot reaches. Each is attacked in turn.
    """
    rules, chance = as_rules(rules), Chance.of(dice, choices)
    sight = Sight.checked(cover, intervening, hasty, distance)
    shot = Shot.checked(shooter, target, sight, weapon, ammunition, in_combat_with, rules, also_at)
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
    """The figure after one action spent on loading a crossbow or a firearm, or on cleaning a fouled barrel."""
    rules = as_rules(rules)
    figure = as_figure(figure, rules)
    must_stand(figure)
    if not any(item.reloads for item in figure.carried):
        raise RuleViolation("Crossbow", f"{figure} has nothing to reload")
    return firearms.reloaded(figure, rules)


@frozen(cache_hash=True)
class Shot:
    """A shot that the rules allow."""

    shooter: Figure
    targets: tuple[Figure, ...]
    """The target, the rest of its combat, and then any others that the shot reaches."""
    who: tuple[Who, ...]
    load: Load
    sight: Sight
    rules: Ruleset
    in_combat: int = 1
    """How many of the targets the shot may fall on."""
    other_sights: tuple[Sight, ...] = ()
    """Of the other targets, where that is known. Otherwise they are taken to be as hidden as the first."""

    @classmethod
    def checked(
        cls,
        shooter: FigureLike,
        target: FigureLike,
        sight: Sight,
        weapon: str | Item | None,
        ammunition: str | Item,
        in_combat_with: Iterable[FigureLike],
        rules: Ruleset,
        also_at: Iterable[FigureLike] = (),
    ) -> "Shot":
        shooter = as_figure(shooter, rules, "shooter")
        combat = (target, *_checks.several("in_combat_with", in_combat_with, MOST_TARGETS))
        others = _checks.several("also_at", also_at, MOST_TARGETS)
        targets = tuple(as_figure(each, rules, "target") for each in (*combat, *others))
        for figure in (shooter, *targets):
            must_stand(figure)
        load = load_of(shooter, weapon, ammunition, rules)
        check_able(shooter, load, rules)
        check_reach(load, sight)
        check_shootable(targets[0], sight, rules)
        view = view_of(sheet_of(shooter, rules), load)
        check_aim(shooter, targets[0], sight, rules, sees_unseen=bool(view.flagged(ShotFlag.SEES_UNSEEN)))
        if len(others) > (most := view.changed(ShotQuantity.PIERCES, 0)) and not view.find(ShotQuantity.SPREAD):
            raise BadArgument(f"also_at lists {len(others)}, but this shot reaches {most or 'no'} other figures")
        who = cast_list(("shooter", shooter), *[("target", each) for each in targets])
        return cls(shooter, targets, tuple(who), load, sight, rules, len(combat))

    @property
    def view(self) -> View:
        return view_of(sheet_of(self.shooter, self.rules), self.load)

    def _sight(self, struck: int) -> Sight:
        return self.other_sights[struck - 1] if struck and self.other_sights else self.sight

    def contest(self, struck: int) -> Contest:
        """The contest with one of the targets, as things stand before the shot."""
        return self._contest(self.shooter, self.load, struck, self.targets[struck])[0]

    def _contest(self, shooter: Figure, load: Load, struck: int, target: Figure) -> tuple[Contest, Spent]:
        sheets = sheet_of(shooter, self.rules), sheet_of(target, self.rules)
        return contest_of(self.who[0], self.who[1 + struck], *sheets, load, self._sight(struck))

    @property
    def unmodelled(self) -> tuple[str, ...]:
        rules = [rule for n in range(len(self.targets)) for rule in self.contest(n).unmodelled]
        return tuple(dict.fromkeys([*rules, *self._guesses()]))

    def _guesses(self) -> Iterator[str]:
        """What had to be assumed for want of a distance."""
        bow = self.load.weapon
        if self.sight.distance is not None or not reads_distance(self.view.sheet):
            return
        near = evolve(self, sight=self.sight._replace(distance=0.0))
        if any(_terms(near.contest(n)) != _terms(self.contest(n)) for n in range(len(self.targets))):
            yield f'{bow}: no distance was given, so the target is taken to be more than {(bow.range or 0) / 2:g}" away'
        for source, inches in self.view.added(ShotQuantity.DIN_RADIUS):
            yield f'{source}: no distance was given, so the target is taken to be more than {inches}" away'

    def check_repeatable(self) -> None:
        """Raise unless the shooter could go on with plain arrows."""
        check_able(self.shooter, self.load._replace(plain=True), self.rules)

    def again(self, shooter: Figure) -> "Shot | None":
        """The same shot by the shooter as it now is, with another weapon if that one is gone; None if it cannot."""
        if shooter.carried == self.shooter.carried:
            return self
        same = any(each.id == self.load.weapon.id and each.charges != 0 for each in shooter.missiles)
        try:
            load = load_of(shooter, self.load.weapon.id if same else None, PREPARED, self.rules)
            check_able(shooter, load, self.rules)
            check_reach(load, self.sight)
        except RuleViolation:
            return None
        return evolve(self, load=load)

    def loose(
        self, chance: Chance, shooter: Figure, targets: tuple[Figure, ...]
    ) -> tuple[Figure, tuple[Affected, ...]]:
        """Shoot, with the figures as they now are."""
        rules, (first, *others) = self.rules, self.who
        affected = [Affected(figure=each) for each in targets]
        shooter, dared, _ = dares_aim(
            chance, rules, first, shooter, targets[: self.in_combat], [self.sight.distance] * self.in_combat
        )
        if not dared:
            return shooter, tuple(affected)
        view = view_of(sheet_of(shooter, rules), self.load)
        if cost := view.changed(ShotQuantity.SHOT_COST, 0):
            shooter = suffer(chance, first, shooter, Change(damage=cost), rules)
        if view.find(ShotQuantity.SPREAD) or not targets:
            order = list(range(len(targets)))
        else:
            order = [pick_victim(chance, first, others[: self.in_combat]), *range(self.in_combat, len(targets))]
        shooter, lands = finds_spot(chance, first, shooter, view)
        if not lands:
            affected, order = [Affected(figure=each, took_effect=True) for each in targets], []
        for struck in order:
            risk = view.changed(ShotQuantity.MISFIRES_ON, 0) if struck == order[0] else 0
            shooter, affected[struck], misfired = self._attack(chance, shooter, view, struck, targets[struck], risk)
            if misfired:
                return firearms.misfire(chance, first, shooter, self._held(shooter), view), tuple(affected)
        if view.find(ShotQuantity.DIN_RADIUS):
            affected = [self._deafened(chance, view, place, each) for place, each in enumerate(affected)]
        return self._emptied(chance, shooter), tuple(affected)

    def _attack(
        self, chance: Chance, shooter: Figure, view: View, struck: int, target: Figure, risk: int
    ) -> tuple[Figure, Affected, bool]:
        """The shooter and the target after one attack, and whether it misfired."""
        if not any(
            each.trigger.utilization
            for it in (shooter, target)
            if it.traits
            for each in sheet_of(it, self.rules).triggers
        ):
            return self._strike(chance, shooter, view, struck, target, risk)
        who = self.who[0], self.who[1 + struck]
        shooter, burnt, sight = heritors.before_shot(
            chance, self.rules, who, shooter, target, self._sight(struck), self.load.weapon
        )
        affected, misfired = Affected(figure=burnt, took_effect=True), False
        if sight is not None:
            seen = evolve(self, sight=sight, other_sights=())
            shooter, affected, misfired = seen._strike(chance, shooter, view, struck, burnt, risk)
        return shooter, evolve(affected, damage=affected.damage + target.health - burnt.health), misfired

    def _strike(
        self, chance: Chance, shooter: Figure, view: View, struck: int, target: Figure, risk: int
    ) -> tuple[Figure, Affected, bool]:
        rules, who = self.rules, self.who[1 + struck]
        contest, used_up = self._contest(shooter, self.load, struck, target)
        played, misfired = firearms.fire(chance, contest, risk) if risk else (contests.play(chance, contest), False)
        won, to_shooter, to_target = played
        victim, hit = suffer(chance, who, target, to_target, rules), won is Winner.ATTACKER
        if hit:
            victim = stripped(chance, who, victim, view, to_target.damage)
        also = tuple([each for each in used_up if each not in to_shooter.spent])
        shooter = suffer(chance, self.who[0], shooter, to_shooter.plus(Change(spent=also)), rules)
        return shooter, Affected(figure=victim, took_effect=True, hit=hit, damage=to_target.damage), misfired

    def _deafened(self, chance: Chance, view: View, place: int, affected: Affected) -> Affected:
        after = deafened(chance, view, self.who[1 + place], affected.figure, self._sight(place).distance)
        return evolve(affected, figure=after, damage=affected.damage + affected.figure.health - after.health)

    def _held(self, shooter: Figure) -> Item:
        """The weapon, which the shot may have taken a charge from."""
        bow = self.load.weapon
        return bow if bow in shooter.carried else next((it for it in shooter.carried if it.id == bow.id), bow)

    def _emptied(self, chance: Chance, shooter: Figure) -> Figure:
        """The shooter without what the shot took."""
        rules, (bow, _, named, fittings) = self.rules, self.load
        if bow.reloads and (held := self._held(shooter)) in shooter.carried:
            shooter = firearms.discharged(chance, self.who[0], shooter, held, fittings)
        charged = [bow] * has_flag(bow, ShotFlag.LIMITED_SHOTS) + ([named] if named and named.charges else [])
        shooter = suffer(chance, self.who[0], shooter, Change(spent=tuple([(it.handle, 1) for it in charged])), rules)
        if piece := self.load.piece:
            found = evolve(piece, ruined=True) if has_flag(piece, ShotFlag.RECOVERED) else None
            shooter = replacing(shooter, piece, found)
        for item in shooter.carried:
            if item.charges == 0 and has_flag(item, ShotFlag.RUNS_OUT):
                shooter = deprived(shooter, item, rules)
        return shooter


def check_reach(load: Load, sight: Sight) -> None:
    check_range(f"a {load.weapon.type}" if load.weapon.type else load.weapon, load.weapon.range, sight)


def _terms(contest: Contest) -> tuple[int, int, int]:
    return contest.attacker.bonus, contest.defender.bonus, contest.attack.net
