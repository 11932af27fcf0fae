"""Whether a figure may cast a spell or use an item as an action says."""

from functools import lru_cache

from attrs import evolve

from frostgrave_rules.catalog import naming
from frostgrave_rules.errors import BadArgument, RuleViolation
from frostgrave_rules.game import activations, engaging, item_terms, looking
from frostgrave_rules.game.actions import Action
from frostgrave_rules.game.activations import Cost
from frostgrave_rules.game.magic import aiming, effects, summons
from frostgrave_rules.game.magic.plays import PLAYS
from frostgrave_rules.game.magic.uses import Use
from frostgrave_rules.game.referee import TOUCHING, Referee
from frostgrave_rules.game.state import Piece
from frostgrave_rules.model.clauses import Flag
from frostgrave_rules.model.entries import has_flag
from frostgrave_rules.model.figures import Figure
from frostgrave_rules.model.items import Item, ItemKind
from frostgrave_rules.model.magic import Aim, Category, Magic, Spell
from frostgrave_rules.model.rules import Ruleset
from frostgrave_rules.model.words.casting import CastingFact, CastingFlag
from frostgrave_rules.model.words.table import TableFlag
from frostgrave_rules.resolve import using, workings
from frostgrave_rules.resolve.acts import Working
from frostgrave_rules.resolve.adapting import adapted, spell_view
from frostgrave_rules.resolve.casting import Casting
from frostgrave_rules.resolve.workings import Aimed
from frostgrave_rules.warbands.household import fits

MOST_SPELLS = 2
GIVING_REACH = 1.0
_OUT_OF_GAME = frozenset([Category.BEFORE_GAME, Category.AFTER_GAME])
_TURNED = ("wall", "fog", "bridge")


def in_game(spell: Spell) -> bool:
    return not _OUT_OF_GAME.issuperset(spell.categories)


# Listing asks the same of the same figures step after step, so what the resolvers say is kept.
@lru_cache(maxsize=1024)
def _spell(name: str, rules: Ruleset) -> Spell:
    return naming.spell(name, rules.content)


@lru_cache(maxsize=4096)
def _casting(caster: Figure, spell: Spell, targets: tuple[Figure, ...], declare: str, rules: Ruleset) -> Casting:
    return Casting.checked(caster, spell, _aimed(targets), 0, declare or None, False, rules)


@lru_cache(maxsize=1024)
def _held(figure: Figure, name: str, rules: Ruleset) -> tuple[Item, Magic]:
    return using.usable(figure, naming.item(name, rules.content), rules)


@lru_cache(maxsize=4096)
def _working(user: Figure, item: Item, targets: tuple[Figure, ...], declare: str, rules: Ruleset) -> Working:
    assert item.use
    return workings.working(user, "user", item, item.use, _aimed(targets), declare or None, rules)


def _aimed(targets: tuple[Figure, ...]) -> Aimed:
    if len(targets) == 1:
        return Aimed(targets[0], (), (), "none", 0, False, None)
    return Aimed(None, targets, (), "none", 0, False, None)


def cast(ref: Referee, piece: Piece, action: Action) -> tuple[Use, list[Piece], Casting]:
    """A legal casting, with the figures that it singles out."""
    spell = _spell(action.what, ref.rules)
    in_combat = spell.magic.table.in_combat or casts_in_combat(ref, piece, action.what)
    activation = activations.check_cost(ref, piece, spell_cost(spell.magic), in_combat=in_combat)
    if activation.spells >= MOST_SPELLS:
        raise RuleViolation("Spellcasting", f"{piece} has already tried {MOST_SPELLS} spells in this activation")
    target = ref.felt(ref[action.target]) if ref.playing(action.target) else None
    use = Use(ref, piece, spell, adapted(spell, ref.felt(piece), target, action.declare, ref.rules), action)
    _check_actions(use, activation.actions)
    return use, *aimed_cast(use)


def spell_cost(magic: Magic) -> Cost:
    return Cost.EITHER if magic.table.as_move else Cost.ACTION


def casts_in_combat(ref: Referee, piece: Piece, name: str) -> bool:
    if CastingFlag.CASTS_IN_COMBAT not in ref.kit(piece).view.sheet.clauses:
        return False
    view = spell_view(ref.felt(piece), _spell(name, ref.rules), ref.rules)
    return any(each.owner is None or each.owner.charges != 0 for each in view.find(CastingFlag.CASTS_IN_COMBAT))


def as_it_stands(use: Use, targets: list[Piece], casting: Casting) -> Casting:
    """A casting, with what only the table knows."""
    activation = activations.of(use.ref, use.piece)
    facts = [CastingFact.IN_COMBAT] * bool(use.ref.foes(use.piece))
    facts += [CastingFact.HURRIED] * (activation is None or activation.taken > 1)
    distance = looking.apart(use.piece, targets[0]) if targets else None
    return evolve(casting, empower=use.action.empower, facts=tuple(facts), distance=distance)


def aimed_cast(use: Use) -> tuple[list[Piece], Casting]:
    ref, spell = use.ref, use.source
    assert isinstance(spell, Spell)
    if not in_game(spell):
        raise RuleViolation("Out of Game Spells", f"{spell} cannot be cast during a game")
    targets = _aim(use)
    # The resolver would take a caster who is its own foe for a second figure, which it might not see.
    named = [ref.felt(each) for each in targets if each.id != use.piece.id or use.magic.aim is not Aim.FOE]
    casting = _casting(ref.felt(use.piece), spell, tuple(named), _declared(use, targets), ref.rules)
    _check_table(use, targets, casting.work)
    return targets, casting


def use(ref: Referee, piece: Piece, action: Action) -> tuple[Use, list[Piece], Working]:
    """A legal use of an item. The user of a potion that is given away is the figure that drinks it."""
    item, magic = _held(ref.felt(piece), action.what, ref.rules)
    given = magic.aim is Aim.SELF and item.kind is ItemKind.POTION and action.target not in ("", piece.id)
    user = _drinker(ref, piece, action.target, item) if given else piece
    using = Use(ref, user, item, magic, action)
    in_combat = has_flag(item, TableFlag.USED_IN_COMBAT) or item_terms.is_swallowed(ref, piece, item)
    _check_actions(using, activations.check_cost(ref, piece, cost(using, piece), in_combat=in_combat).actions)
    if magic.table.once and using.kind in user.tags:
        raise using.refusal(f"{user} has already had one in this game")
    targets = _aim(using)
    work = _working(ref.felt(user), item, tuple(map(ref.felt, targets)), _declared(using, targets), ref.rules)
    _check_table(using, targets, work)
    return using, targets, work


def cost(use: Use, actor: Piece) -> Cost:
    table, potion = use.magic.table, isinstance(use.source, Item) and use.source.kind is ItemKind.POTION
    drinks = potion and table.replaces_move and table.actions == 1 and use.piece.id == actor.id
    return item_terms.cost(use.ref, actor, use.source, drinks=drinks)


def _drinker(ref: Referee, giver: Piece, id: str, potion: Item) -> Piece:
    if Flag.GIVES_POTIONS not in ref.kit(giver).flags:
        raise RuleViolation("Using Potions", f"{giver} cannot give a potion to another figure")
    if not ref.playing(id) or ref[id].side != giver.side or looking.apart(giver, ref[id]) > GIVING_REACH + aiming.SLACK:
        raise RuleViolation("Apothecaries", f'{id!r} is not a member of the warband within 1" of {giver}')
    if not fits(potion, ref[id].figure):
        raise RuleViolation("Giants", f"{potion} is the wrong size for {ref[id]}")
    if CastingFlag.GIVES_OWN_POTION in ref.kit(giver).flags:
        own = any(each.id == potion.id for each in giver.figure.type.gear)
        if not own or looking.apart(giver, ref[id]) > TOUCHING:
            raise RuleViolation("Apothecaries", f"{giver} can give only its own potion, to a figure in base contact")
    if ref.foes(ref[id]) or Flag.UNTOUCHABLE in ref.kit(ref[id]).flags:
        raise RuleViolation("Apothecaries", f"{ref[id]} is in combat, or out of reach")
    return ref[id]


def _check_actions(use: Use, left: int) -> None:
    if left < use.magic.table.actions:
        raise use.refusal(f"{use.source} takes {use.magic.table.actions} actions, and {use.piece} has {left}")


def _aim(use: Use) -> list[Piece]:
    action, name = use.action, use.magic.table.play
    play = PLAYS[name]
    if action.at is not None and not (play.places or aiming.is_blast(use)):
        raise BadArgument(f"{use.source} takes no at")
    if action.toward is not None and name not in _TURNED:
        raise BadArgument(f"{use.source} takes no toward")
    if play.on_user and action.target == use.piece.id and not action.targets:
        return [use.piece]
    return aiming.picked(use, things=play.things is not None)


def _declared(use: Use, targets: list[Piece]) -> str:
    """An effect that is on no figure is the table's business."""
    return "" if use.magic.declares == "effect" and not targets else use.action.declare


def _check_table(use: Use, targets: list[Piece], work: Working) -> None:
    ref, piece, lasting = use.ref, use.piece, use.magic.lasting
    summons.check_hold(use, lasting)
    for each, effect in effects.in_play(ref) if lasting and lasting.one_a_side else ():
        if each.side == piece.side and effect.lasting == lasting:
            raise use.refusal(f"{each} already gives the warband {lasting}")
    if lasting and lasting.names_spell and not work.declared:
        raise BadArgument(f"{use.source} needs a spell, given as declare")
    if lasting and lasting.names_spell and lasting.table_wide:
        words = [each.lasting for _, each in effects.far_reaching(ref) if each.spell == work.declared]
        if any((lasting.counts_as or lasting.name) in (each.name, each.counts_as) for each in words):
            raise use.refusal(f"there is already a {lasting} for {work.declared}")
        limited = not (ref.rules.options.new_word_replaces or lasting.counts_as)  # a critical's form is not
        if limited and any(it.lasting.id == lasting.id for it in piece.figure.effects):
            raise use.refusal(f"{piece} already has a {lasting} in play")
    for each in aiming.at_risk(use, targets) if piece.turn_tags else ():
        if engaging.is_daunted(piece, each):
            raise use.refusal(f"{piece} has already failed to raise a hand against {each} this turn")
    if aiming.is_blast(use) and Flag.NO_SELF_HARM in ref.kit(piece).flags and piece in aiming.caught(use):
        raise use.refusal(f"{piece} cannot be made to hurt itself")
    PLAYS[use.magic.table.play].check(use)
