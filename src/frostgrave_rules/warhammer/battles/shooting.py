"""A regiment's volley."""

from typing import TypedDict, Unpack

from attrs import evolve, frozen

from frostgrave_rules import _checks
from frostgrave_rules._names import match
from frostgrave_rules.chance.dice import DiceLike
from frostgrave_rules.chance.source import Chance
from frostgrave_rules.errors import BadArgument, RuleViolation
from frostgrave_rules.warhammer.battles.blows import Blow, blow, poison_save
from frostgrave_rules.warhammer.battles.charms import check_acts
from frostgrave_rules.warhammer.battles.creatures import Missile, missile_named
from frostgrave_rules.warhammer.battles.regiments import MOST_MODELS, Regiment, RegimentLike, as_regiment, wounds_each
from frostgrave_rules.warhammer.battles.volleys import Shots, Volley, VolleyResult, loose
from frostgrave_rules.warhammer.keywords import check_keywords
from frostgrave_rules.warhammer.results import TWO_D6, Modifier, Throw, modifiers
from frostgrave_rules.warhammer.rules import Ruleset, checked_rules

_COVER = {"none": 0, "soft": -1, "hard": -2}
_SEEN_IN_THE_DARK = 6
_CRITICAL_BOWSKILL = 4


class Circumstances(TypedDict, total=False):
    """What `shoot` can be told."""

    weapon: str | None
    """In place of the regiment's own missile weapon."""
    shots: int | None
    """The models that can shoot, if not its front rank; for a breath, the figures under the template."""
    cover: str
    """ "none", "soft" or "hard"."""
    moved: bool
    charged: bool
    """It stands and shoots at troops that charge it."""
    critical: bool
    dark: bool
    """The target is unlit."""
    near_unit: str
    """For an individual target: "no", "within_5" or "touching"."""
    in_combat_with: RegimentLike | None


@frozen(kw_only=True)
class _Aim:
    shooter: Regiment
    missile: Missile
    long: bool
    cover: str
    moved: bool
    charged: bool
    critical: bool
    rules: Ruleset

    @property
    def bowskill(self) -> int:
        return self.missile.bowskill or self.shooter.creature.stats.bowskill


def shoot(
    shooter: RegimentLike,
    target: RegimentLike,
    *,
    dice: DiceLike,
    distance: float,
    rules: Ruleset | None = None,
    **told: Unpack[Circumstances],
) -> VolleyResult:
    """A volley from `distance` inches."""
    check_keywords(shoot, told)
    return loose(Chance.of(dice, None), volley(shooter, target, distance, rules, told))


def volley(shooter: object, target: object, distance: object, rules: object, told: Circumstances) -> Volley:
    rules = checked_rules(rules)
    shooter, targets = as_regiment("shooter", shooter, rules), [as_regiment("target", target, rules)]
    if (bystanders := told.get("in_combat_with")) is not None:
        targets.append(as_regiment("in_combat_with", bystanders, rules))
    missile, inches = _missile(shooter, told.get("weapon")), _checks.number("distance", distance, 0, 1000)
    aim = _Aim(
        shooter=shooter,
        missile=missile,
        long=inches > missile.short,
        cover=match("cover", told.get("cover", "none"), _COVER),
        moved=_checks.switch("moved", told.get("moved", False)),
        charged=_checks.switch("charged", told.get("charged", False)),
        critical=_checks.switch("critical", told.get("critical", False)),
        rules=rules,
    )
    check_acts(["shooting", "aiming"], shooter, targets[0])
    _check(aim, inches, told)
    shooters = _shooters(shooter, missile, told.get("shots"))
    wounded = (shooters if missile.template else min(shooters, 1)) * (shooter.wounds_carried > 0)
    groups = [(shooters - wounded, False), (wounded, True)]
    shots = [Shots(n * missile.shots, tuple(_shot(aim, each, hurt) for each in targets)) for n, hurt in groups if n]
    return Volley(targets=tuple(targets), shots=tuple(shots), rules=rules, nature=missile.nature)


def _missile(shooter: Regiment, name: object) -> Missile:
    own = shooter.creature.missiles
    if name is not None:
        return missile_named(name, own)
    if not shooter.missile and not own:
        raise BadArgument(f'{shooter} has no missile weapon; name one, such as "Infantry Bow"')
    return shooter.missile or own[0]


def _shooters(shooter: Regiment, missile: Missile, told: object) -> int:
    if told is not None:
        return _checks.whole("shots", told, 1, MOST_MODELS if missile.template else shooter.models)
    if missile.template:
        return 1
    return min(shooter.models, (shooter.frontage or shooter.models) * (2 if shooter.order == "skirmish" else 1))


def _check(aim: _Aim, inches: float, told: Circumstances) -> None:
    shooter, missile = aim.shooter, aim.missile
    if not aim.bowskill:
        raise RuleViolation("Shooting", f"{shooter} has no Bowskill")
    if aim.long and inches > (reach := missile.long or aim.rules.value(f"{missile.name} long range")):
        raise RuleViolation("Shooting", f'the {missile.name} reaches {reach:g}", not {inches:g}"')
    if aim.moved and missile.slow:
        raise RuleViolation("Crossbows", f"nobody can move and shoot a {missile.name} in one turn")
    if aim.critical and (aim.long or aim.bowskill < _CRITICAL_BOWSKILL):
        raise RuleViolation("Critical Hits", f"they take short range and a Bowskill of {_CRITICAL_BOWSKILL}")
    sight = max(shooter.creature.night_vision, _SEEN_IN_THE_DARK)
    if _checks.switch("dark", told.get("dark", False)) and inches > sight:
        raise RuleViolation("Darkness and Lights", f'{shooter} sees {sight:g}" in the dark')
    near = match("near_unit", told.get("near_unit", "no"), ("no", "within_5", "touching"))
    if near == "touching":
        raise RuleViolation("Shooting", "an individual that touches a unit cannot be shot at")
    if near == "within_5" and aim.long and shooter.full_strength > 1:
        raise RuleViolation("Shooting", 'a unit can shoot at an individual within 5" of another only at short range')


def _to_hit(aim: _Aim, target: Regiment, wounded: bool) -> tuple[Modifier, ...]:
    return modifiers(
        (int("large" in target.body.kinds), "large target"),
        (-(aim.moved and aim.shooter.mount is not None), "moving mount"),
        (-wounded, "wounded"),
        (-(target.order == "skirmish"), "skirmishers"),
        (_COVER[aim.cover], f"{aim.cover} cover"),
        (-aim.missile.improvised, "improvised"),
        (-aim.long, "long range"),
        (-aim.charged, "being charged"),
        (-2 * target.flying, "flying target"),
    )


def _shot(aim: _Aim, target: Regiment, wounded: bool) -> Blow:
    who, missile = aim.shooter.name, aim.missile
    hit = Throw(who, "to hit", 7 - aim.bowskill, _to_hit(aim, target, wounded))
    if missile.dropped:
        hit = Throw(who, "to hit", 7, die=TWO_D6, exactly=aim.rules.option("rocks_hit_on") == "seven_only")
    shot = blow(
        who,
        target,
        aim.rules,
        hit=hit,
        strength=missile.strength,
        nature=(*missile.nature, *aim.shooter.creature.kinds),
        banes=missile.banes,
        critical_dice=aim.critical * wounds_each(target, aim.rules),
    )
    return evolve(shot, save=poison_save(target, "save against cold")) if missile.saved_as_poison else shot
