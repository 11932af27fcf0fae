"""Writes the files in docs/ that come from the code: `python docs/generate.py`. A test holds them current."""

from pathlib import Path

from frostgrave_rules.interpret.writing import written
from frostgrave_rules.model.options import HOUSE, OPTIONAL, OPTIONS, READING
from frostgrave_rules.storage.json_text import laid_out
from frostgrave_rules.storage.schema import schema_of

INTRODUCTION = """\
# Options

Set these as keywords of `fg.ruleset`, with `--set OPTION=VALUE`, or in a [ruleset file](cases.md#ruleset-files).
`python docs/generate.py` writes this page from the code.
"""
HEADINGS = {OPTIONAL: "The book's optional rules", READING: "Disputed readings", HOUSE: "House rules"}


def other_values(option):
    if option.values:
        return ", ".join(f"`{written(value)}`" for value in option.values[1:])
    if option.span is None:
        return "any such rows"
    return f"{option.span[0]} to {option.span[1]}" + (', or `"none"`' if option.liftable else "")


def options_page():
    parts = [INTRODUCTION]
    for group, heading in HEADINGS.items():
        rows = [
            f"| `{each.name}` | {each.question} | `{written(each.default)}` | {other_values(each)} | {each.reason} |\n"
            for each in OPTIONS.values()
            if each.group == group
        ]
        head = "| Option | Question | Default | Other values | Why that default |\n|---|---|---|---|---|\n"
        parts.append(f"## {heading}\n\n{head}{''.join(rows)}")
    return "\n".join(parts)


def warband_schema():
    return laid_out(schema_of("warband")) + "\n"


GENERATED = {"options.md": options_page, "warband.schema.json": warband_schema}

if __name__ == "__main__":
    for name, generate in GENERATED.items():
        (Path(__file__).parent / name).write_text(generate(), "utf-8")
