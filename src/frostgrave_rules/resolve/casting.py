"""Casting a spell: the attempt, which is made once, and then its work on each target."""

from collections.abc import Iterable, Sequence
from functools import cached_property

from attrs import evolve, frozen

from frostgrave_rules import _checks
from frostgrave_rules.catalog import naming
from frostgrave_rules.catalog.building import MOST_HEALTH, FigureLike, as_figure
from frostgrave_rules.catalog.rulesets import as_rules
from frostgrave_rules.chance.choices import Choices, Decision
from frostgrave_rules.chance.dice import DiceLike
from frostgrave_rules.chance.source import Chance
from frostgrave_rules.errors import RuleViolation
from frostgrave_rules.model.arming import replacing
from frostgrave_rules.model.clauses import Ending, Fact, Flag, Quantity
from frostgrave_rules.model.entries import has_flag
from frostgrave_rules.model.figures import Figure, FigureKind
from frostgrave_rules.model.items import Item, ItemKind
from frostgrave_rules.model.lasting import Effect
from frostgrave_rules.model.magic import Category, Deed, Magic, Spell, Step, Variant
from frostgrave_rules.model.rules import Ruleset
from frostgrave_rules.model.sheets import Modifier, View, gap, sheet_of
from frostgrave_rules.model.stats import Stat
from frostgrave_rules.model.words.casting import CastingFact, CastingFlag, CastingQuantity
from frostgrave_rules.model.words.mutations import MutationFlag
from frostgrave_rules.resolve import deeds, landing, reacting, side_effects, twists, warding, workings
from frostgrave_rules.resolve.acts import Act, Progress, Working
from frostgrave_rules.resolve.adapting import adapted, granted, harder_to_resist, most_targets
from frostgrave_rules.resolve.aftermath import last_stand
from frostgrave_rules.resolve.aiming import Cover
from frostgrave_rules.resolve.changes import NO_CHANGE, Change, ending
from frostgrave_rules.resolve.empowering import Empowering
from frostgrave_rules.resolve.events import Event, tell
from frostgrave_rules.resolve.mounts import borne_by
from frostgrave_rules.resolve.results import CastResult, account
from frostgrave_rules.resolve.rolls import Roll, Roller, amend, roll, roller
from frostgrave_rules.resolve.triggering import Party
from frostgrave_rules.resolve.workings import Aimed

_OUT_OF_GAME = {Category.BEFORE_GAME, Category.AFTER_GAME}


def cast(
    caster: FigureLike,
    spell: str | Spell,
    target: FigureLike | None = None,
    *,
    dice: DiceLike,
    empower: int = 0,
    targets: Iterable[FigureLike] = (),
    declare: str | None = None,
    out_of_game: bool = False,
    cover: Cover | str | Sequence[Cover | str] = "none",
    intervening: int | Sequence[int] = 0,
    hasty: bool = False,
    distance: float | Sequence[float] | None = None,
    in_combat_with: Iterable[FigureLike] = (),
    rules: Ruleset | None = None,
    choices: Choices | None = None,
) -> CastResult:
    """One attempt at a spell. The Casting Roll comes first, then the spell's own dice, target by target.

    A spell that the caster does not know is read from its scroll, if it carries one. With no target, a helpful spell
    works on the caster. `cover`, `intervening` and `distance` are as in `shoot`, or lists with a value for each target.

    Args:
        empower: The most points to spend, and only to turn a failure into a success: just as many as are needed,
            from items of power first, and never the last point of Health.
        targets: Everyone that an area takes in, instead of `target`. If the caster stands in its own blast, list it
            too, and read what became of it from the result's `targets`.
        distance: To the target; for a spell such as Grenade, to the point at which it is aimed.
        declare: What the spell has its caster name: a weapon or "arrow", a spell, an effect to end, a soldier to
            copy, or a form such as "Large Construct".
        out_of_game: For the few spells that can be cast either during a game or before it.
    """
    rules, chance = as_rules(rules), Chance.of(dice, choices)
    aimed = Aimed(target, targets, in_combat_with, cover, intervening, hasty, distance)
    casting = Casting.checked(caster, spell, aimed, empower, declare, out_of_game, rules)
    attempted = casting.attempt(chance, Progress(casting.caster))
    done, affected = landing.run(chance, casting.cast_work, attempted)
    return CastResult(
        success=done.succeeded,
        casting_roll=done.roll,
        resisted=bool(affected) and affected[0].resisted,
        damage_to_caster=done.lost,
        damage_to_target=affected[0].damage if affected else 0,
        caster=done.user,
        target=affected[0].figure if affected else None,
        targets=affected,
        **account(chance, casting.unmodelled(done)),
    )


def _about(facts: tuple[str, ...], view: View) -> bool:
    """Whether one of these names the spell that is being cast."""
    return any(fact.startswith("spell:") and fact in view.facts for fact in facts)


@frozen(cache_hash=True)
class Casting:
    """An attempt at a spell that the rules allow."""

    caster: Figure
    spell: Spell
    work: Working
    empower: int
    out_of_game: bool
    facts: tuple[str, ...] = ()
    """What a game knows of the moment."""
    distance: float | None = None
    """To the first target."""
    crowded: bool = False
    """Whether that is in a combat."""

    @classmethod
    def checked(
        cls,
        caster: FigureLike,
        spell: object,
        aimed: Aimed,
        empower: int,
        declare: object,
        out_of_game: bool,
        rules: Ruleset,
    ) -> "Casting":
        caster, spell = as_figure(caster, rules, "caster"), naming.spell(spell, rules.content)
        empower = _checks.whole("empower", empower, 0, MOST_HEALTH)
        if _checks.switch("out_of_game", out_of_game) and _OUT_OF_GAME.isdisjoint(spell.categories):
            raise RuleViolation("Out of Game Spells", f"{spell} can only be cast during a game")
        target = None if aimed.target is None else as_figure(aimed.target, rules, "target")
        declared = declare if isinstance(declare, str) else ""
        magic = adapted(spell, caster, target, declared, rules, *[Fact.OUT_OF_GAME] * out_of_game)
        most = most_targets(caster, spell, rules)
        widened = evolve(magic, lone_target="") if most > 1 else magic
        work = workings.working(caster, "caster", spell, widened, aimed, declare, rules)
        if 1 < most < len(work.marks):
            raise RuleViolation(spell.name, f"{spell} cannot have {len(work.marks)} targets")
        out_of_game = out_of_game or _OUT_OF_GAME.issuperset(spell.categories)
        distance = work.marks[0].sight.distance if work.marks else None
        casting = cls(caster, spell, work, empower, out_of_game, distance=distance, crowded=bool(aimed.in_combat_with))
        casting._check_able()
        return casting

    @cached_property
    def known_at(self) -> int | None:
        """The caster's casting number, or None if it has only a scroll."""
        return next((known.casting_number for known in self.caster.castable if known.spell.id == self.spell.id), None)

    @cached_property
    def _scroll(self) -> Item | None:
        """One that can be read again comes before one that cannot."""
        held = [it for it in self.caster.of_kind(ItemKind.SCROLL) if it.spell == self.spell.name and it.charges != 0]
        return min(held, key=lambda item: item.charges is None, default=None)

    @cached_property
    def cast_work(self) -> Working:
        """The working, with whatever the caster does to its targets' Will Rolls."""
        amount = self.view(self.caster).changed(CastingQuantity.RESISTING_ROLL, 0)
        return evolve(self.work, source=harder_to_resist(self.spell, amount)) if amount else self.work

    def unmodelled(self, done: Progress | None = None) -> list[str]:
        """After an attempt; or, with none, whatever any attempt might involve."""
        view, critical = self.view(self.caster), twists.critical_of(self.work)
        gaps = workings.unmodelled(self.work, self.caster, works=done is None or done.works) + view.unmodelled()
        for mark in self.work.marks:
            gaps += [gap(each) for each in sheet_of(mark.figure, self.work.rules).gaps if _about(each.left_in, view)]
        if self.distance is None and self.work.marks:
            near = view.find(CastingQuantity.NEAR_WITHIN)
            gaps += [f"{each.source}: no distance was given, so the target was not near enough." for each in near]
        if critical and (self.known_at is not None or self._reads_critically):
            possible = [critical.success, critical.failure] if done is None else [twists.twist_of(self.work, done)]
            for twist in filter(None, possible):
                gaps += [
                    f"{self.spell} (critical): {each}"
                    for each in twists.left_by(self.work, twist, crowded=self.crowded)
                ]
        return gaps

    @cached_property
    def _reads_critically(self) -> bool:
        perfect = self._scroll is not None and has_flag(self._scroll, CastingFlag.READS_CRITICALLY)
        return perfect and not self._thwarted_by and twists.critical_of(self.work) is not None

    @cached_property
    def _variant(self) -> Variant:
        return next((each for each in self.spell.magic.variants if each.name == self.work.declared), Variant(name=""))

    @cached_property
    def _thwarted_by(self) -> str:
        """What makes the attempt fail whatever is rolled."""
        rules = self.work.rules
        if not rules.options.immunity_fails_casting:
            return ""
        aimed_at = [borne_by(self.work, it) for it in workings.picked_out(self.spell.magic, self.work.marks, rules)]
        proofs = [sheet_of(mark.figure, rules).view(*self.work.facts).flagged(Flag.SPELL_PROOF) for mark in aimed_at]
        return next((proof.source for proof in proofs if proof), "")

    def view(self, caster: Figure) -> View:
        facts = [Fact.CASTING, *self.work.facts, *[Fact.OUT_OF_GAME] * self.out_of_game]
        facts += [Fact.LINE_OF_SIGHT] * (Category.LINE_OF_SIGHT in self.spell.categories)
        facts += [CastingFact.HOSTILE] * deeds.harms(self.spell.magic)
        facts += granted(self.caster, self.spell)
        rules = self.work.rules
        facts += [fact for mark in self.work.marks[:1] for fact in sheet_of(mark.figure, rules).as_foe]
        view = sheet_of(caster, rules).view(*facts, *self.facts, also=self.spell)
        more = [CastingFact.BROKEN_WILL] * (view.value(Stat.WILL) < 0)
        if self.distance is not None and (within := view.greatest(CastingQuantity.NEAR_WITHIN)):
            more += [CastingFact.NEAR] * (self.distance <= within)
        return view.knowing(*more)

    def _check_able(self) -> None:
        caster, spell, view = self.caster, self.spell, self.view(self.caster)
        if not view.flagged(Flag.CASTS):
            raise RuleViolation("Spellcasting", f"{caster} is not a spellcaster")
        if self.known_at is None and self._scroll is None:
            raise RuleViolation("Spellcasting", f"{caster} does not know {spell}, and has no scroll of it")
        if (spell.wizard_only or self._variant.wizard_only) and caster.type.kind is not FigureKind.WIZARD:
            raise RuleViolation(spell.name, f"only a wizard can cast {spell} {self._variant.name}".strip())
        if self.known_at is None and self._variant.not_from_scroll:
            raise RuleViolation(spell.name, f"a scroll of {spell} cannot be used for {self._variant.name}")
        if barred := view.flagged(Flag.CANNOT_CAST):
            raise RuleViolation(barred.source, f"{caster} cannot cast {spell}")
        for mark in self.work.marks:
            spurning = sheet_of(mark.figure, self.work.rules).view(*self.work.facts).find(CastingFlag.SPURNS_CASTER)
            if any(isinstance(each.owner, Effect) and each.owner.caster == caster.id for each in spurning):
                raise RuleViolation(spurning[0].source, f"{caster} cannot cast {spell} at {mark.who} again")

    def attempt(self, chance: Chance, progress: Progress) -> Progress:
        """Everything up to the spell's taking effect, with all that it costs the caster."""
        progress, dared = workings.braves(chance, self.work, progress)
        if dared and (abilities := warding.forestalling(self.work)):
            stopped, toll = warding.forestall(chance, self.work, abilities[0])
            progress, dared = progress._replace(toll=toll), not stopped
        return self.go_ahead(chance, progress) if dared else progress

    def go_ahead(self, chance: Chance, progress: Progress) -> Progress:
        """The attempt, once no glamour stands in its way."""
        act, view = Act(chance, self.work, progress), self.view(progress.user)
        gambles = [] if self.known_at is None else list(side_effects.gambles(chance, self.work.who, view))
        bonuses = [each.modifier for each in gambles]
        made = None if self.known_at is None else self._roll(chance, progress.user, self.known_at, bonuses)
        cost = made.cost if made else NO_CHANGE
        if made and self.spell.magic.reads_die:
            act.progress = act.progress._replace(natural=made.natural)
        if made is None or self._insures(chance, made):
            self._read_scroll(act, made)
        else:
            cost = cost.plus(self._judge(act, view, made))
        self._pay(act, view, cost)
        if made and self._fumbles(made) and not act.progress.works:
            act.progress = act.progress._replace(margin=(self.known_at or 0) - made.total)
            deeds.do(act, Step.FUMBLE)
        if twist := twists.twist_of(self.work, act.progress):
            twists.befall(act, twist)
        if view.sheet.triggers or CastingFact.IN_COMBAT in view.facts:
            used = [each.handle for each in gambles] + [handle for handle, _ in cost.spent]
            self._side_effects(act, view, made.natural if made else 0, used)
        return act.progress

    def _side_effects(self, act: Act, view: View, natural: int, used: list[str]) -> None:
        if CastingFact.IN_COMBAT in view.facts:
            allowed = min(view.find(CastingFlag.CASTS_IN_COMBAT), key=lambda each: each.charges, default=None)
            if allowed and allowed.charges:
                act.change_user(Change(spent=((allowed.handle, 1),)))
        used += [it.handle for it in view.find(CastingFlag.DECLARED_WITH) if it.source == self.work.declared]
        used += [self._scroll.handle] if self._scroll and act.progress.from_scroll else []
        view = view.knowing(CastingFact.SUCCEEDED if act.progress.succeeded else CastingFact.FAILED)
        if natural == 1 and (attack := view.greatest(CastingQuantity.FUMBLE_ATTACK)):
            blast = Deed(do="attack", amount=attack, facts=(Fact.MAGIC, Fact.ELEMENTAL))
            act.progress = workings.on_caster(act.chance, self.work, Magic(deeds=(blast,)), act.progress)
        for change in side_effects.after_casting(act.chance, self.work.who, view, natural, used):
            act.change_user(change)
        if act.progress.succeeded:
            reacting.react(act, CastingFact.CAST)

    def _critical(self, made: Roll) -> int:
        """1 for a critical success, and -1 for a critical failure."""
        if not twists.critical_of(self.work) or self._thwarted_by:
            return 0
        return (made.natural == made.roller.die.highest) - (made.natural == 1)

    def roller(self, caster: Figure, bonuses: Iterable[Modifier] = ()) -> Roller:
        form = Modifier(self._variant.name, self._variant.modifier)
        return roller(self.view(caster), self.work.who, f"Casting Roll for {self.spell}", situation=[form, *bonuses])

    def _roll(self, chance: Chance, caster: Figure, needed: int, bonuses: list[Modifier]) -> Roll:
        made = roll(chance, self.roller(caster, bonuses), needed)
        made = amend(chance, made, needed, lambda each: self._succeeds(each, 0))
        made.report(chance, needed)
        return made

    def _fumbles(self, made: Roll) -> bool:
        return made.natural == 1 and bool(self.spell.magic.at(Step.FUMBLE))

    def _succeeds(self, made: Roll, points: int) -> bool:
        if critical := self._critical(made):
            return critical > 0
        doomed = made.fails or self._fumbles(made) or self._thwarted_by
        return made.total + points >= (self.known_at or 0) and not doomed

    def _insures(self, chance: Chance, made: Roll) -> bool:
        if self._scroll is None or self._succeeds(made, 0) or self._thwarted_by or self._variant.not_from_scroll:
            return False
        decision = Decision(
            kind="scroll",
            who=self.work.who,
            question=f"use up the {self._scroll} to succeed anyway?",
            answers=(False, True),
            default=False,
            advice=True,
            source=self._scroll.name,
            die=made.natural,
            total=made.total,
            against=self.known_at,
        )
        return bool(chance.choose(decision))

    def _read_scroll(self, act: Act, made: Roll | None) -> None:
        assert self._scroll
        total = self.work.rules.options.scroll_casting_roll
        if total is None:
            total = made.total if made else self.spell.casting_number
        sealed = self.view(act.user).find(CastingQuantity.SCROLL_ROLL)
        total += next((each.amount for each in sealed if each.handle == self._scroll.handle), 0)
        tell(act.chance, "item_used", self.work.who, f"uses up the {self._scroll}, for a Casting Roll of {total}")
        if self._thwarted_by:
            tell(act.chance, "failed", self.work.who, f"fails to cast {self.spell} because of {self._thwarted_by}")
        margin = max(total - (self.known_at or self.spell.casting_number), 0)
        left = None if self._scroll.charges is None else evolve(self._scroll, charges=self._scroll.charges - 1)
        user = replacing(act.user, self._scroll, left)
        act.progress = act.progress._replace(from_scroll=True, critical=int(self._reads_critically))
        act.progress = act.progress._replace(user=user, works=not self._thwarted_by, roll=total, margin=margin)

    def _judge(self, act: Act, view: View, made: Roll) -> Change:
        """Empower the roll and settle it. Gives the cost of that, and of failing."""
        options, needed, who = self.work.rules.options, self.known_at or 0, self.work.who
        if critical := self._critical(made):
            act.progress = act.progress._replace(critical=critical)
            twist = twists.twist_of(self.work, act.progress)
            assert twist
            tell(act.chance, "note", who, f"rolls a critical {'success' if critical > 0 else 'failure'}: {twist.text}")
            if critical < 0:
                twists.fail_critically(act, twist, out_of_game=self.out_of_game)
                return NO_CHANGE
        points, cost = self._empower(act, view, made, needed)
        total = made.total + points
        if not self._succeeds(made, points):
            why = (
                f" because of {self._thwarted_by}" if self._thwarted_by else f" by {needed - total}" * (total < needed)
            )
            tell(act.chance, "failed", who, f"fails to cast {self.spell}{why}")
            act.progress = act.progress._replace(roll=total)
            return cost.plus(self._backlash(act, view, needed - total))
        final = max(total, options.casting_floor)
        raised = f", and the Casting Roll counts as {final}" if final > total else ""
        tell(act.chance, "cast", who, f"casts {self.spell}{raised}")
        margin = max((final if options.casting_floor_counts_for_margin else total) - needed, 0)
        act.progress = act.progress._replace(works=True, roll=final, margin=margin)
        return cost

    def _empower(self, act: Act, view: View, made: Roll, needed: int) -> tuple[int, Change]:
        power = Empowering(view, act.user.health - made.cost.damage, made, needed)
        barred = self._thwarted_by or view.flagged(MutationFlag.CANNOT_EMPOWER)
        if (self.out_of_game and not power.available) or made.fails or self._fumbles(made) or barred:
            if self.empower and made.total < needed:
                tell(act.chance, "note", self.work.who, "cannot empower this roll")
            return 0, NO_CHANGE
        cap = None if self.spell.empower_freely else self.work.rules.options.empower_cap
        if cap is not None and CastingFact.GRANTED in view.facts:  # or one that may be empowered never could be
            cap = max(cap, needed)
        most = None if cap is None else cap - made.total
        return power.ask(act.chance, "empower", most, self.empower)

    def _backlash(self, act: Act, view: View, failed_by: int) -> Change:
        reached = [damage for least, damage in self.work.rules.options.spell_failure if failed_by >= least]
        damage = reached[-1] if reached and not self.out_of_game else 0
        costs = [Modifier(f"for failing by {failed_by}", damage), Modifier(self.spell.name, self.spell.failure_damage)]
        costs += view.changes(CastingQuantity.FAILURE_DAMAGE, sum([each.amount for each in costs]))
        cost = self._costs(act, [each for each in costs if each.amount])
        return last_stand(act.chance, Party(self.work.who, view), cost) if cost.damage else cost

    def _pay(self, act: Act, view: View, cost: Change) -> None:
        used_up = ending(view, Ending.USE) + (ending(view, Ending.SUCCESS) if act.progress.succeeded else ())
        twist = twists.twist_of(self.work, act.progress)
        if not (twist and twist.free):
            cost = cost.plus(self._costs(act, view.added(Quantity.CASTING_COST)))
        act.change_user(cost.plus(Change(spent=tuple(dict.fromkeys(used_up)))))

    def _costs(self, act: Act, costs: list[Modifier]) -> Change:
        damage = sum([each.amount for each in costs])
        if costs:
            act.chance.note(
                Event(kind="damage", who=self.work.who, what="Damage", modifiers=tuple(costs), value=damage)
            )
        return Change(damage=damage)
