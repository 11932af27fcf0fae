"""Damages good files at random, reads and uses them, and reports whatever comes out but our own errors.

    python tests/fuzz.py SECONDS [READER...] [--sample KEEPER_FILE]...

Each fault is printed once, and the file that shows it is kept in a temporary folder.
"""

import argparse
import copy
import json
import random
import re
import signal
import tempfile
import time
import tomllib
import traceback
from contextlib import suppress
from pathlib import Path

import frostgrave_rules as fg
from frostgrave_rules import campaign, game, interpret, odds, play, warhammer
from frostgrave_rules.catalog.folders import BOOKS
from frostgrave_rules.interpret.cases import SHIPPED, SHIPPED_WARHAMMER

ROOT = Path(__file__).parent.parent
PATIENCE = 20  # seconds
JUNK = [0, -1, 1, 2, 20, 21, 999, 10**9, -(10**30), 0.5, 1e308, float("nan"), True, False, "", "x", "é\0", [], {}, [[]]]
BAND = fg.warbands.builtin("Witch")


def in_docs(*names):
    pages = "".join(page.read_text("utf-8") for page in (ROOT / "docs").rglob("*.md"))
    blocks = re.findall(r"^```toml\n# (\S+)\.toml\n(.*?)^```", pages, re.MULTILINE | re.DOTALL)
    return [tomllib.loads(text) for name, text in blocks if name in names]


def saves():
    return [json.loads(path.read_text("utf-8")) for path in sorted((ROOT / "tests/fixtures/v1").glob("*.json"))]


def records():
    return [each for each in saves() if each["kind"] in ("record", "state", "paused")]


def cases():
    paths = sorted([*SHIPPED.rglob("*.cases.toml"), *SHIPPED_WARHAMMER.rglob("*.cases.toml")])
    files = [tomllib.loads(path.read_text("utf-8")) for path in paths]
    return [file | {"case": [case]} for file in files for case in file["case"]]


def packs():
    """The books' own entries use every word that a pack can."""
    found = in_docs("marsh") * 100
    for path in sorted(BOOKS.glob("*/**/*.toml")):
        for kind, listed in tomllib.loads(path.read_text("utf-8")).items():
            kind, listed = ("mutation", [listed]) if kind.isdigit() else (kind, listed)
            if kind in ("trait", "item", "spell", "condition", "mutation"):
                found += [{"name": "Ours", kind: [each | {"name": "Our Own"}]} for each in listed]
    return found


def use_figure(figure, rules):
    dice = fg.SeededDice(random.randrange(1000))
    thug = fg.figure("Thug", rules=rules)
    calls = [(fg.fight, figure, thug), (fg.fight, thug, figure), (fg.shoot, figure, thug), (fg.shoot, "Archer", figure)]
    calls += [(fg.cast, figure, known.spell, it) for known in figure.spells[:2] for it in (None, thug)]
    calls += [(fg.use, figure, item, it) for item in figure.carried if item.use for it in (None, thug)]
    for call, *arguments in calls:
        with suppress(fg.RulesError):
            call(*arguments, dice=dice, rules=rules, choices=fg.Advised()).explain()
    odds.fight(figure, thug, rules=rules).explain()
    fg.loads(fg.dumps(figure))


def use_warband(band):
    fg.warbands.check(band)
    assert fg.loads(fg.dumps(band)) == band
    campaign.after_game(band, campaign.WarbandReport(treasure=1), dice=fg.SeededDice(1)).explain()


def use_save(path):
    value = fg.load(path)
    assert fg.loads(fg.dumps(value)) == value
    if isinstance(value, fg.Figure):
        use_figure(value, fg.ruleset(value.edition))
    elif isinstance(value, fg.Warband):
        use_warband(value)
    elif isinstance(value, play.Record):
        value.log()
    elif isinstance(value, game.Paused):
        game.resume(value, 1, dice=fg.SeededDice(1))
    elif isinstance(value, game.State):
        game.svg(value)
        for action in game.legal_actions(value)[:5]:
            game.apply(value, action, dice=fg.SeededDice(1))
    elif hasattr(value, "explain"):
        value.explain()


def use_pack(path):
    pack = fg.load_pack(path)
    rules, own = fg.ruleset(books=[pack]), {}
    for kind, keyword in ("trait", "traits"), ("item", "items"), ("condition", "effects"), ("mutation", "mutations"):
        own[keyword] = [each for each in fg.entries(kind, rules=rules) if each.book == pack]
    spells = {each.name: 2 for each in fg.entries("spell", rules=rules) if each.book == pack}
    use_figure(fg.figure("Wizard", spells=spells, rules=rules, **own), rules)


def use_rules(path):
    rules = fg.load_rules(path)
    use_figure(fg.figure("Thug", rules=rules), rules)


def rulesets():
    settings = [each | each["case"][0] for each in cases() if each.get("game") != "warhammer"]
    return [
        {key: it[key] for key in ("edition", "books", "options") if key in it} for it in settings if "options" in it
    ]


READERS = {
    "saves": (saves, ".json", use_save),
    "records": (records, ".json", use_save),
    "keeper": (list, ".warbands", lambda path: use_warband(fg.load_warband(path))),
    "warbands": (lambda: in_docs("band"), ".toml", lambda path: use_warband(fg.load_warband(path))),
    "cases": (cases, ".cases.toml", lambda path: interpret.check(path).explain()),
    "rulesets": (rulesets, ".toml", use_rules),
    "packs": (packs, ".toml", use_pack),
    "tables": (
        lambda: in_docs("courtyard"),
        ".toml",
        lambda path: game.svg(game.start([BAND, BAND], fg.load_table(path))),
    ),
    "reports": (
        lambda: in_docs("tuesday"),
        ".toml",
        lambda path: campaign.apply_report(BAND, fg.load_report(path), dice=fg.SeededDice(1)).explain(),
    ),
    "warhammer": (
        lambda: in_docs("ours"),
        ".toml",
        lambda path: warhammer.fight("Man", "Orc", dice=fg.SeededDice(1), rules=warhammer.load_rules(path)).explain(),
    ),
}


def places(value):
    for key in list(value) if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from places(value[key])


def damaged(samples):
    """Mostly with what other good files hold, which gets further than junk does."""
    data, donors = copy.deepcopy(random.choice(samples)), list(places(random.choice(samples)))
    for _ in range(random.choice([1, 1, 2, 3])):
        if not (own := list(places(data))) or not donors:
            break
        (holder, key), (donor, its_key), way = random.choice(own), random.choice(donors), random.random()
        if way < 0.15:
            del holder[key]
        elif way < 0.4 and isinstance(holder, dict) and isinstance(donor, dict):
            holder[its_key] = copy.deepcopy(donor[its_key])
        elif way < 0.5 and isinstance(holder, list):
            holder.append(copy.deepcopy(holder[key]))
        elif way < 0.75:
            alike = [it[name] for it, name in donors + own if type(it[name]) is type(holder[key])]
            holder[key] = copy.deepcopy(random.choice(alike))
        else:
            holder[key] = copy.deepcopy(random.choice(JUNK))
    return data


def inline(value):
    if isinstance(value, dict):
        return f"{{{', '.join(f'{json.dumps(key)} = {inline(it)}' for key, it in value.items())}}}"
    return f"[{', '.join(map(inline, value))}]" if isinstance(value, list) else json.dumps(value).replace("NaN", "nan")


def as_bytes(data, suffix):
    toml = suffix.endswith(".toml")
    text = "\n".join(f"{json.dumps(key)} = {inline(it)}" for key, it in data.items()) if toml else json.dumps(data)
    place, cut = random.randrange(len(text) + 1), random.random() < 0.05
    return text[:place].encode() + random.randbytes(cut) + text[place + cut * random.randrange(9) :].encode()


def give_up(*_):
    raise TimeoutError(f"it took over {PATIENCE} seconds")


def fuzz(name, seconds, folder, keeper_files=()):
    """The number of faults."""
    gather, suffix, use = READERS[name]
    samples = [json.loads(each.read_text("utf-8")) for each in keeper_files] if name == "keeper" else gather()
    path, faults, tried, refused = folder / f"{name}{suffix}", set(), 0, 0
    end = time.process_time() + seconds
    while samples and time.process_time() < end:
        path.write_bytes(as_bytes(damaged(samples), suffix))
        tried += 1
        signal.setitimer(signal.ITIMER_VIRTUAL, PATIENCE)
        try:
            use(path)
        except fg.RulesError:
            refused += 1
        except Exception as error:
            frames = traceback.extract_tb(error.__traceback__)
            if (fault := (type(error), frames[-1].filename, frames[-1].lineno)) not in faults:
                faults.add(fault)
                where = " < ".join(f"{Path(it.filename).name}:{it.lineno}" for it in frames[:-5:-1])
                print(f"{path.rename(folder / f'{name}-{len(faults)}{suffix}')}: {error!r:.200} at {where}", flush=True)
    signal.setitimer(signal.ITIMER_VIRTUAL, 0)
    print(f"{name}: {tried:,} files, {refused:,} refused, {len(faults)} faults", flush=True)
    return len(faults)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("seconds", type=float, help="for each reader")
    parser.add_argument("readers", nargs="*", default=READERS)
    parser.add_argument("--sample", type=Path, action="append", default=[], help="a Warband Keeper file to start from")
    args, folder = parser.parse_args(), Path(tempfile.mkdtemp())
    signal.signal(signal.SIGVTALRM, give_up)
    raise SystemExit(any([fuzz(name, args.seconds, folder, args.sample) for name in args.readers]))  # noqa: C419
