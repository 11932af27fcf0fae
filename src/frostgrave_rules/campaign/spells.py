"""Out of Game Spells, after a game and before one."""

from collections.abc import Iterable

from attrs import evolve

from frostgrave_rules import _checks
from frostgrave_rules.campaign import (
    credits,
    criticals,
    dues,
    fates,
    helps,
    hunting,
    mutants,
    potions,
    ragged,
    recruits,
    supplies,
    treatment,
    workshop,
)
from frostgrave_rules.campaign.ledgers import Clerk, Ledger
from frostgrave_rules.campaign.potions import NO
from frostgrave_rules.campaign.reports import check_report
from frostgrave_rules.campaign.rites import RITES
from frostgrave_rules.campaign.rites.recruiting import check_no_guest, guest
from frostgrave_rules.campaign.rites.supplements import discount_for
from frostgrave_rules.campaign.rites.wishes import Boon, Wish, label
from frostgrave_rules.catalog import naming
from frostgrave_rules.chance.choices import Choices
from frostgrave_rules.chance.dice import DiceLike
from frostgrave_rules.errors import BadArgument, RuleViolation
from frostgrave_rules.model.criticals import Twist
from frostgrave_rules.model.entries import Entry
from frostgrave_rules.model.figures import NOWHERE, Figure, Situation
from frostgrave_rules.model.items import ItemKind
from frostgrave_rules.model.lasting import Lasting
from frostgrave_rules.model.magic import Category, Deed, Magic, Spell, Step
from frostgrave_rules.model.reports import WarbandReport
from frostgrave_rules.model.rules import Ruleset
from frostgrave_rules.model.warbands import Warband
from frostgrave_rules.model.words.supplies import SupplyFlag
from frostgrave_rules.resolve import twists, workings
from frostgrave_rules.resolve.acts import Progress
from frostgrave_rules.resolve.adapting import twisted
from frostgrave_rules.resolve.casting import Casting
from frostgrave_rules.resolve.twists import CRITICAL_FAILURE_EXPERIENCE
from frostgrave_rules.warbands.checking import is_dead, is_new
from frostgrave_rules.warbands.household import about, says, taught

RULE = "Out of Game Spells"
BREWING = "brew"
_AT_NOBODY = workings.Aimed(None, (), (), "none", 0, False, None)
_FIZZLE = Deed(do="table", at=Step.FUMBLE, what="campaign", text="brings nothing")


def cast(
    warband: Warband,
    caster: str | Figure,
    spell: str | Spell,
    *,
    declare: str | None = None,
    target: str | Figure | None = None,
    extras: Iterable[str] = (),
    report: WarbandReport | None = None,
    dice: DiceLike | None = None,
    choices: Choices | None = None,
    rules: Ruleset | None = None,
) -> Ledger:
    """One attempt at an Out of Game spell, with the base's bonuses. A scroll must be carried by the caster.

    With a Summoning Circle, Summon Demon is followed by the spell that controls it if it succeeds.

    Args:
        declare: The creature, soldier, potion or spell to be made, or the item to be made magic. For Miraculous
            Cure it is "Injuries", "Wound" or "Resurrection", and can be left out where only one fits. In first
            edition it is the injury.
        target: Who is cured or revived, who carries the item, or who is dismissed if a recruit joins.
        extras: A construct's modification, and then the stat that it costs.
        report: The last game, which Absorb Knowledge and Embed Enchantment need.
    """
    clerk = Clerk(warband, rules, dice, choices)
    if report is not None:
        check_report(report)
    named = _at_base(clerk, naming.spell(spell, clerk.rules.content))
    listed = tuple([_checks.text("an extra", each) for each in _checks.several("extras", extras, 2)])
    declare = None if declare is None else _checks.text("declare", declare)
    _cast(clerk, Wish(warband, clerk.rules, warband.member(caster), named, report, declare, target, listed))
    return clerk.ledger()


def spells_after(
    warband: Warband,
    report: WarbandReport,
    *,
    dice: DiceLike | None = None,
    choices: Choices | None = None,
    rules: Ruleset | None = None,
) -> Ledger:
    """Offer each potion and then each spell that can be used after a game. With no `choices`, none is."""
    clerk = Clerk(warband, rules, dice, choices)
    after_game(clerk, report)
    return clerk.ledger()


def before_game(
    warband: Warband, *, dice: DiceLike | None = None, choices: Choices | None = None, rules: Ruleset | None = None
) -> Ledger:
    """Offer each treatment, spell and potion that can be used before a game. With no `choices`, none is."""
    clerk = Clerk(warband, rules, dice, choices)
    prepare(clerk)
    return clerk.ledger()


def after_game(clerk: Clerk, report: WarbandReport) -> None:
    check_report(report)
    potions.offer(clerk, before_game=False)
    _offer(clerk, Category.AFTER_GAME, report)


def prepare(clerk: Clerk) -> None:
    supplies.set_out(clerk)
    ragged.set_out(clerk)
    mutants.before_game(clerk)
    dues.before_game(clerk)
    treatment.treat(clerk)
    if not clerk.warband.games and clerk.rules.options.any_spell_before_first_game:
        _offer(clerk, Category.AFTER_GAME, None)
    _offer(clerk, Category.BEFORE_GAME, None)
    potions.offer(clerk, before_game=True)
    if ragged.is_on(clerk):
        recruits.before_game(clerk)


def _offer(clerk: Clerk, when: Category, report: WarbandReport | None) -> None:
    gifted = [it for it in clerk.warband.soldiers if it.mutations and it.castable and not is_dead(clerk.warband, it)]
    for id in [each.id for each in (*clerk.warband.spellcasters, *gifted)]:
        for spell in _repertoire(clerk, clerk.warband.member(id), when):
            plain = Wish(clerk.warband, clerk.rules, clerk.warband.member(id), spell, report)
            if legal := {label(wish): wish for wish in _legal_wishes(clerk, plain)}:
                answers, question = (NO, *legal), f"attempt {spell}?"
                unwise = RITES[spell.between_games].rash or not supplies.can_spare(clerk, supplies.CASTING)
                advice = NO if unwise else answers[1]
                answer = clerk.ask("out_of_game", question, answers, plain.caster, advice=advice, source=spell.name)
                if answer != NO:
                    _cast(clerk, legal[str(answer)])


def _legal_wishes(clerk: Clerk, plain: Wish) -> list[Wish]:
    rite = RITES[plain.spell.between_games]
    wishes = list(rite.wishes(plain))
    if rite.alike:
        return wishes if wishes and _is_legal(clerk, wishes[0]) else []
    return [wish for wish in wishes if _is_legal(clerk, wish)]


def _is_legal(clerk: Clerk, wish: Wish) -> bool:
    try:
        _checked(clerk, wish)
    except RuleViolation:
        return False
    return True


def _repertoire(clerk: Clerk, caster: Figure, when: Category) -> list[Spell]:
    scrolls = [naming.spell(item.spell, clerk.rules.content) for item in caster.of_kind(ItemKind.SCROLL)]
    spells = [_at_base(clerk, each) for each in dict.fromkeys([known.spell for known in caster.castable] + scrolls)]
    early = when is Category.BEFORE_GAME
    return [each for each in spells if when in each.categories or (early and _binding(clerk, each))]


def _at_base(clerk: Clerk, spell: Spell) -> Spell:
    """A resource can make a spell of the table into one that is cast after a game, for a discount."""
    if not (clerk.rules.books and discount_for(clerk.warband, spell)):
        return spell
    return evolve(_for_its_roll(spell), categories=(Category.AFTER_GAME,), between_games="charm")


def _binding(clerk: Clerk, spell: Spell) -> Spell | None:
    """If the base lets this spell summon before a game, the spell that must follow it."""
    pairs = [feature.summons for feature in clerk.warband.amenities if feature.summons[:1] == (spell.name,)]
    return naming.spell(pairs[0][1], clerk.rules.content) if pairs else None


def _checked(clerk: Clerk, wish: Wish) -> tuple[Casting, Boon]:
    """Everything that could forbid an attempt, before any die is rolled."""
    warband, caster, spell = wish.warband, wish.caster, wish.spell
    rite, binding = RITES[spell.between_games], _binding(clerk, spell)
    if spell.option and not getattr(clerk.rules.options, spell.option):
        raise RuleViolation(spell.name, f"{spell} needs the optional rule {spell.option}")
    if is_dead(warband, caster) or (warband.transcended and caster is warband.wizard):
        raise RuleViolation(RULE, f"{caster} is no longer in this world")
    if f"{caster.id} {spell.id}" in warband.interval.attempted:
        raise RuleViolation(RULE, f"{caster} has already attempted {spell} since the last game")
    if (
        Category.AFTER_GAME in spell.categories
        and is_new(warband)
        and not clerk.rules.options.any_spell_before_first_game
    ):
        raise RuleViolation(RULE, f"{spell} is cast after a game, and {warband} has played none")
    for name in ("declare", "target", "extras"):
        if getattr(wish, name) not in (None, ()) and name not in rite.takes:
            raise BadArgument(f"{spell} takes no {name}")
    supplies.check_held(clerk, supplies.CASTING * (1 + bool(binding)), f"Casting {spell}")
    if binding:
        check_no_guest(wish)
        _casting(clerk, caster, _in_circle(binding))
        return _casting(clerk, caster, _in_circle(spell)), Boon(warband)
    spell = _for_its_roll(spell) if rite.roll_only else spell
    _casting(clerk, caster, spell)
    boon = rite.grant(wish)
    supplies.check_held(clerk, supplies.CASTING * (1 + bool(boon.also)), f"Casting {spell}")
    if not clerk.can_pay(boon.cost - _prepaid(clerk, spell, boon)):
        raise RuleViolation(spell.name, f"{warband} cannot pay {boon.cost}gc for the ingredients")
    return _casting(clerk, caster, spell, boon.form), boon


def _prepaid(clerk: Clerk, spell: Spell, boon: Boon) -> int:
    brews = boon.cost and spell.between_games == BREWING
    return min(credits.held(clerk, credits.INGREDIENTS), boon.cost) if brews else 0


def _in_circle(spell: Spell) -> Spell:
    """With no table for a fumble to bring anything onto, it is only a failure."""
    deeds = tuple(_FIZZLE if deed.at is Step.FUMBLE else deed for deed in spell.magic.deeds)
    return evolve(spell, categories=(Category.BEFORE_GAME,), magic=evolve(spell.magic, deeds=deeds, reads_die=True))


def _for_its_roll(spell: Spell) -> Spell:
    """A spell that is cast only as a part of another, and does nothing itself."""
    return evolve(spell, categories=(Category.BEFORE_GAME,), wizard_only=False, magic=Magic())


def _casting(clerk: Clerk, caster: Figure, spell: Spell, form: str | None = None, *more: Entry) -> Casting:
    entries = (*about(clerk.warband, caster), *taught(clerk.warband, clerk.rules), *more)
    at_base = evolve(caster, situation=Situation(entries=entries))
    return Casting.checked(at_base, spell, _AT_NOBODY, 0, form, True, clerk.rules)


def _attempt(clerk: Clerk, casting: Casting, *, counts: bool = True) -> Progress:
    supplies.spend(clerk, supplies.CASTING, f"For casting {casting.spell}")
    done = casting.attempt(clerk.chance, Progress(casting.caster))
    if done.natural == 1:
        _spoil(clerk, casting.spell)
    if casting.work.marks:
        done, _ = workings.run(clerk.chance, casting.work, done)
    fates.update(clerk, evolve(done.user, situation=NOWHERE))
    if done.critical < 0:
        clerk.gain(CRITICAL_FAILURE_EXPERIENCE, f"{casting.caster} learns from a critical failure")
    if counts:
        clerk.mark(f"{casting.caster.id} {casting.spell.id}")
    return done


def _spoil(clerk: Clerk, spell: Spell) -> None:
    """A natural 1 uses up what a transport summons with. A base's own means are used first."""
    means = next((each for each in clerk.warband.amenities if spell.name in each.summons), None)
    if means and says(means, SupplyFlag.SPOILT_BY_FUMBLE):
        clerk.change(transport=tuple(each for each in clerk.warband.transport if each != means))
        clerk.note(f"The last of the {means} is used up")


def _component(clerk: Clerk, boon: Boon) -> list[Entry]:
    if not boon.component:
        return []
    worth = hunting.doses_worth(clerk.warband, boon.component, clerk.rules)
    hunting.use_up(clerk, boon.component)
    return [helps.bonus("Component", worth * hunting.BREWING_BONUS)]


def _cast(clerk: Clerk, wish: Wish) -> None:
    casting, boon = _checked(clerk, wish)
    clerk.under(RULE)
    if boon.cost:
        prepaid = credits.draw(clerk, credits.INGREDIENTS, _prepaid(clerk, wish.spell, boon))
        clerk.pay(boon.cost - prepaid, f"{wish.caster} buys ingredients")
    harder = [helps.bonus("Modification", boon.modifier)] * bool(boon.modifier)
    if more := harder + helps.called_on(clerk, wish.caster, wish.spell) + _component(clerk, boon):
        casting = _casting(clerk, wish.caster, casting.spell, boon.form, *more)
    done = _attempt(clerk, casting)
    twist = twists.twist_of(casting.work, done) or Twist()
    workshop.mishap(clerk, twist)
    criticals.backfire(clerk, wish, boon, twist)
    if not done.works and (fails := RITES[wish.spell.between_games].fails) and casting.known_at:
        total = [each.value for each in clerk.chance.log if each.kind == "roll"][-1]
        fails(clerk, max(casting.known_at - total, 1))
    if not done.works or casting.work.marks:
        return
    if boon.also:
        second = _casting(clerk, clerk.warband.member(wish.caster), _for_its_roll(boon.also))
        if not _attempt(clerk, second, counts=False).works:
            return
    # The attempt has changed the warband, so the boon is worked out afresh.
    wish = wish._replace(warband=clerk.warband, caster=clerk.warband.member(wish.caster))
    if binding := _binding(clerk, wish.spell):
        control = _attempt(clerk, holding := _casting(clerk, wish.caster, _in_circle(binding)))
        if not control.works:
            return
        deed, twist = twisted(wish.spell.magic, twist).deeds[0], evolve(twist, gives=_given(holding, control))
        name = deed.what or [each for each in deed.bands if done.margin >= each.least][-1].gives
        boon = guest(wish._replace(warband=clerk.warband), name, wish.spell.magic.table.under, control.roll)
    else:
        wish, twist = criticals.rewished(clerk, wish, twist) if done.critical else (wish, twist)
        boon = RITES[wish.spell.between_games].grant(wish)
    workshop.grant(clerk, wish, boon, twist)
    criticals.favour(clerk, wish, boon, twist)


def _given(casting: Casting, done: Progress) -> Lasting | None:
    return (twists.twist_of(casting.work, done) or Twist()).gives
