"""Plays a case's steps, carrying its figures from one to the next."""

from collections.abc import Callable, Iterator
from contextlib import nullcontext
from typing import Any, NamedTuple

from frostgrave_rules._names import key
from frostgrave_rules._reading import at
from frostgrave_rules.catalog.building import as_figure, figure
from frostgrave_rules.chance.choices import Advised, ScriptedChoices
from frostgrave_rules.chance.dice import ScriptedDice
from frostgrave_rules.errors import BadArgument, RulesError
from frostgrave_rules.interpret.calls import ACT, CAMPAIGN, ONE_FIGURE, SEVERAL_FIGURES
from frostgrave_rules.interpret.cases import ADVISED, Case, Step, checked_figure
from frostgrave_rules.interpret.warband_cases import described
from frostgrave_rules.model.figures import Figure
from frostgrave_rules.model.rules import Ruleset
from frostgrave_rules.model.warbands import Warband
from frostgrave_rules.storage.saving import loads
from frostgrave_rules.storage.tables import Table


class Played(NamedTuple):
    """What came of one step: its result, or the error that it raised."""

    step: Step
    result: Any
    unused_dice: int
    unused_choices: int


def play(case: Case, rules: Ruleset) -> Iterator[Played]:
    """Each step in turn. It stops after one that raises an error that the case does not expect."""
    if case.of_warhammer:
        from frostgrave_rules.interpret import warhammer_cases

        yield from warhammer_cases.play(case)
        return
    roster = Roster(case.setting.get("roster", {}), rules)
    if case.on_table:
        from frostgrave_rules.interpret.table_cases import opening

        with at("game"):
            roster.game = opening(
                case.setting.get("game", {}), lambda it: roster.read("figure", checked_figure(it)), rules
            )
    if "warband" in case.setting and case.between_games:
        roster.warband = described(case.setting["warband"], rules)
    yield from in_turn(case, lambda step: _play_step(step, roster, rules))


def in_turn(case: Case, play_step: Callable[[Step], Played]) -> Iterator[Played]:
    for number, step in enumerate(case.steps, 1):
        with at(f"step {number}") if len(case.steps) > 1 else nullcontext():
            played = play_step(step)
        yield played
        if isinstance(played.result, RulesError) and not step.error:
            return


def outcome_of(step: Step, error: RulesError) -> RulesError:
    """A bad argument is a mistake in the file, and is raised, unless it is the very thing that the step tests."""
    if isinstance(error, BadArgument) and not step.expects(error):
        raise error
    return error


def _play_step(step: Step, roster: "Roster", rules: Ruleset) -> Played:
    dice = ScriptedDice(step.dice)
    script = ScriptedChoices(step.choices if isinstance(step.choices, tuple) else ())
    chance = {"dice": dice, "choices": Advised() if step.choices == ADVISED else script if step.choices else None}
    try:
        if step.call.kind == ACT:
            result = roster.game = step.call.function(step.call.name, roster.game, step.arguments, **chance)
        else:
            arguments = roster.arguments(step)
            arguments |= {name: value for name, value in chance.items() if name in step.call.parameters}
            result = step.call.function(**arguments, rules=rules)
    except RulesError as error:
        result = outcome_of(step, error)
    else:
        if step.call.kind == "resolve":
            roster.update(step.arguments, result)
        elif step.call.kind == CAMPAIGN:
            roster.warband = getattr(result, "warband", roster.warband)
    return Played(step, result, dice.remaining, script.remaining)


class Roster:
    """A case's figures by name. A figure that a step changes stays changed in the steps after it."""

    def __init__(self, listed: Table, rules: Ruleset) -> None:
        self._rules = rules
        self.game: object = None
        self.warband: Warband | None = None
        self._listed = {key(name): given for name, given in listed.items()}
        self._now: dict[str, Figure | None] = {}

    def arguments(self, step: Step) -> Table:
        if step.call.kind == CAMPAIGN:
            from frostgrave_rules.interpret.campaign_cases import arguments

            return arguments(step.arguments, self.warband, "warband" in step.call.parameters)
        return {name: self.read(name, value) for name, value in step.arguments.items()}

    def read(self, argument: str, value: Any) -> Any:
        try:
            if argument in SEVERAL_FIGURES and isinstance(value, list):
                return [self._figure(each) for each in value]
            return self._figure(value) if argument in (*ONE_FIGURE, "shooters") else value
        except BadArgument as error:
            error.args = (f"{argument}: {error}",)
            raise

    def _figure(self, given: Any) -> Figure:
        if not isinstance(given, str):
            return self._built(given)
        if (now := self._now.get(key(given), given)) is None:
            raise BadArgument(f'an earlier step had two figures called "{given}"; tell them apart in a roster')
        return now if isinstance(now, Figure) else self._built(self._listed.get(key(given), given))

    def _built(self, given: Any) -> Figure:
        if isinstance(given, dict) and "saved" in given:
            given = loads(given["saved"], Figure)
        return figure(**given, rules=self._rules) if isinstance(given, dict) else as_figure(given, self._rules)

    def update(self, arguments: Table, result: Any) -> None:
        changed = list(_after(arguments, result))
        for name, after in changed:
            if isinstance(name, str):
                alike = [other for each, other in changed if isinstance(each, str) and key(each) == key(name)]
                # A spell on its own caster names one figure twice; two thugs in a fight are two figures.
                one = len(alike) == 1 or (alike[0] is alike[1] and "attacker" not in arguments)
                self._now[key(name)] = after if one else None


def _after(arguments: Table, result: Any) -> Iterator[tuple[Any, Figure]]:
    """Each figure as a step named it, and as the step left it."""
    if isinstance(result, Figure):
        yield arguments["figure"], result
        return
    for name in ONE_FIGURE:
        if name in arguments and name != "target" and isinstance(getattr(result, name, None), Figure):
            yield arguments[name], getattr(result, name)
    named = [arguments["target"]] if "target" in arguments else []
    named += [*arguments.get("targets", ()), *arguments.get("in_combat_with", ())]
    affected = getattr(result, "targets", ())
    # Where there are more of these than were named, the first is the user.
    yield from zip(named, [each.figure for each in affected[max(len(affected) - len(named), 0) :]], strict=False)
