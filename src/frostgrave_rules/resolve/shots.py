"""Shooting with a missile weapon, or with a natural attack."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from attrs import evolve, frozen

from frostgrave_rules import _checks
from frostgrave_rules.catalog.building import FigureLike, as_figure
from frostgrave_rules.catalog.rulesets import as_rules
from frostgrave_rules.chance.choices import Choices
from frostgrave_rules.chance.dice import DiceLike, Who
from frostgrave_rules.chance.source import Chance
from frostgrave_rules.errors import BadArgument, RuleViolation
from frostgrave_rules.model.arming import is_magic, replacing
from frostgrave_rules.model.clauses import Ending, Fact, Quantity, Verb
from frostgrave_rules.model.effects import lift
from frostgrave_rules.model.entries import has_flag
from frostgrave_rules.model.figures import Figure
from frostgrave_rules.model.items import Item, ItemKind
from frostgrave_rules.model.magic import ARROW, Effect
from frostgrave_rules.model.rules import Ruleset
from frostgrave_rules.model.sheets import Active, Sheet, View, sheet_of
from frostgrave_rules.model.stats import Stat
from frostgrave_rules.model.words.blows import BlowFact
from frostgrave_rules.model.words.shots import ShotFact, ShotFlag, ShotQuantity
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
    ranged,
    unmanned,
)
from frostgrave_rules.resolve.changes import Change, Spent, deprived, ending, must_stand, report, suffer
from frostgrave_rules.resolve.contests import Contest, attack_facts
from frostgrave_rules.resolve.events import Consequence, cast_list
from frostgrave_rules.resolve.hazards import harmed
from frostgrave_rules.resolve.loads import PLAIN, PREPARED, Load, check_able, load_of, reads_distance, view_of
from frostgrave_rules.resolve.results import Affected, ShotResult, Winner, account
from frostgrave_rules.resolve.stat_rolls import take, test_of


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
        return _missile(self.who[0], self.who[1 + struck], *sheets, load, self._sight(struck))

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
            load = load_of(
                shooter, self.load.weapon.id if same else None, PLAIN if self.load.plain else PREPARED, self.rules
            )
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
        shooter, lands = _finds_spot(chance, first, shooter, view)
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
            victim = _stripped(chance, who, victim, view, to_target.damage)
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


def _finds_spot(chance: Chance, who: Who, shooter: Figure, view: View) -> tuple[Figure, bool]:
    """A shot at a spot takes a Shoot Roll; any other always gets as far as its attack."""
    if not (against := view.changed(ShotQuantity.SPOT_ROLL, 0)):
        return shooter, True
    tested = take(chance, test_of(view.sheet.rules, who, shooter, Stat.SHOOT), against)
    if tested.passed and (arrow := view.flagged(ShotFlag.CRUMBLES)):
        chance.note(Consequence(kind="terrain", who=who, source=arrow.source, text="breaks the terrain at the spot"))
    return tested.figure, tested.passed


def _stripped(chance: Chance, who: Who, victim: Figure, view: View, damage: int) -> Figure:
    """A figure that was hit, without what such a hit takes from it."""
    after = evolve(victim, treasure=0) if view.flagged(ShotFlag.SNATCHES) else victim
    if damage and view.flagged(ShotFlag.FREES):
        after = lift(after, [each for each in after.effects if each.lasting.controls], view.sheet.rules)
    if after is not victim:
        report(chance, who, victim, after)
    return after


def deafened(chance: Chance, view: View, who: Who, figure: Figure, distance: float | None) -> Figure:
    """A figure after the noise of a shot that was made so far from it."""
    rules = view.sheet.rules
    for source, inches in view.added(ShotQuantity.DIN_RADIUS):
        if figure.health and distance is not None and distance <= inches:
            test = test_of(rules, who, figure, Stat.WILL, name=f"Will Roll against {source}")
            tested = take(chance, test, view.changed(ShotQuantity.DIN_AGAINST, 0))
            figure = tested.figure
            if not tested.passed:
                hurt = harmed(chance, rules, who, figure, source, view.changed(ShotQuantity.DIN_DAMAGE, 0), ())
                figure = suffer(chance, who, figure, hurt, rules)
    return figure


@lru_cache(maxsize=4096)
def _missile(first: Who, second: Who, shooter: Sheet, target: Sheet, load: Load, sight: Sight) -> tuple[Contest, Spent]:
    """The contest of a shot, and the effects that it uses up, hit or miss."""
    figure, bow, view = shooter.figure, load.weapon, view_of(shooter, load)
    view = view.knowing(*target.as_foe, *_circumstances(view, bow, sight))
    magic_arrow = load.prepared and is_magic(figure, ARROW)
    view = view.knowing(*attack_facts(view, magic_weapon=magic_arrow or _is_thrown_magic(figure, bow)))
    arrow = [(effect.handle, 1) for effect in figure.effects if load.prepared and effect.on == ARROW]
    used_up = tuple(dict.fromkeys([*ending(view, Ending.USE), *arrow]))
    if (magic_arrow or load.piece) and is_magic(figure, bow.id):
        view = _one_magic_bonus(view, bow.id, load.piece.id if load.piece else ARROW)
    if view.flagged(ShotFlag.IGNORES_COVER):
        sight = sight._replace(cover=Cover.NONE, intervening=0)
    fixed = [each.modifier for each in view.find(ShotQuantity.SHOT_BONUS)]
    if fixed and view.find(ShotQuantity.SPOT_ROLL):  # it is the blast that attacks, and not the shooter
        blast, facts = Who(name=fixed[0].source), (Fact.SHOT, Fact.MAGIC, BlowFact.AREA)
        return unmanned(blast, fixed[0].amount, facts, second, target, sight._replace(hasty=False)), used_up
    skill = fixed + view.stat(Stat.SHOOT)[1:] * (Fact.MISSILE in view.facts) if fixed else view.stat(Stat.SHOOT)
    return ranged(first, view, skill, second, target, sight), used_up


def _circumstances(view: View, bow: Item, sight: Sight) -> list[str]:
    close = sight.distance is not None and bow.range is not None and sight.distance <= bow.range / 2
    holds = {ShotFact.CLOSE_RANGE: close, ShotFact.HASTY: sight.hasty, BlowFact.AREA: view.find(ShotQuantity.SPREAD)}
    return [fact for fact, so in holds.items() if so]


def _is_thrown_magic(figure: Figure, weapon: Item) -> bool:
    """A magic bow's arrows are mundane, but a magic javelin is itself what strikes."""
    where = figure.situation
    stilled = where.null_field or where.mundane_items or where.mundane_missiles
    return weapon.kind is ItemKind.MELEE and not stilled and is_magic(figure, weapon.id)


def _one_magic_bonus(view: View, bow: str, arrow: str) -> View:
    """A magic bow and a magic arrow do not add up, so the shooter takes the better bonus."""

    def from_magic(active: Active, on: str) -> bool:
        owner = active.owner
        if isinstance(owner, Effect):
            return active.on == on and owner.lasting.enchants
        return owner is not None and owner.id == on and active.source != owner.type and active.amount > 0

    def bonuses(on: str, to: Quantity) -> list[Active]:
        return [active for active in view.find(to, Verb.ADD) if from_magic(active, on)]

    def worth(on: str) -> list[int]:
        shoot, damage = (sum(each.amount for each in bonuses(on, to)) for to in (Quantity.SHOOT, Quantity.DAMAGE))
        return [shoot + damage, shoot]  # Shoot adds to damage too, so it wins a tie

    lesser = min((bow, arrow), key=worth)
    return view._replace(without=(*view.without, *bonuses(lesser, Quantity.SHOOT), *bonuses(lesser, Quantity.DAMAGE)))
