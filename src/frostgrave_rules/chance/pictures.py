"""Charts, for those who have the `plot` extra."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from frostgrave_rules.errors import RulesError

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_BLUE = "#3b6ea5"
_MOST_NUMBERED = 16


def _axes(ax: "Axes | None", size: tuple[float, float]) -> "Axes":
    try:
        from matplotlib import pyplot
    except ImportError:
        raise RulesError("drawing needs matplotlib: install frostgrave-rules with its plot extra") from None
    return ax or pyplot.subplots(figsize=size, layout="constrained")[1]


def _literal(text: object) -> str:
    """Text that matplotlib will not read as mathematics."""
    return str(text).replace("$", r"\$")


def bars(records: Sequence[Mapping[str, Any]], ax: "Axes | None", label: str) -> "Axes":
    ax = _axes(ax, (6, 3.5))
    from matplotlib.ticker import MaxNLocator

    values = [row["value"] for row in records]
    numeric = all(type(value) in (int, float) for value in values)
    heights, lows, highs = (np.array([row[column] for row in records]) for column in ("probability", "low", "high"))
    errors = [heights - lows, highs - heights] if (highs > lows).any() else None
    ax.bar(values if numeric else list(map(_literal, values)), heights, yerr=errors, color=_BLUE, ecolor="#333333")
    if numeric:
        ax.xaxis.set_major_locator(MaxNLocator(16, steps=[1, 2, 5, 10], integer=True, min_n_ticks=1))
        if len(values) == 1:
            ax.set_xlim(values[0] - 2.5, values[0] + 2.5)
    ax.yaxis.set_major_formatter(lambda chance, _: f"{100 * chance:g}%")
    ax.grid(axis="y", color="#e4e4e4")
    ax.set_axisbelow(True)
    ax.set(xlabel=_literal(label), ylabel="Chance")
    ax.spines[["top", "right"]].set_visible(False)
    return ax


def grid(
    chances: NDArray[np.float64], texts: Sequence[Sequence[str]], names: Sequence[str], ax: "Axes | None"
) -> "Axes":
    side = max(5.5, len(names) * (0.52 if len(names) <= _MOST_NUMBERED else 0.26) + 2)
    ax = _axes(ax, (side + 1.2, side))
    from matplotlib.ticker import PercentFormatter

    image = ax.imshow(chances, cmap="RdBu", vmin=0, vmax=1)
    ax.figure.colorbar(image, ax=ax, format=PercentFormatter(1), shrink=0.7, label="Chance that the row wins")
    ax.set_xticks(range(len(names)), list(map(_literal, names)), rotation=45, ha="right", rotation_mode="anchor")
    ax.set_yticks(range(len(names)), list(map(_literal, names)))
    ax.set(xlabel="Defender", ylabel="Attacker")
    edges = np.arange(len(names) - 1) + 0.5
    for lines in (ax.hlines, ax.vlines):
        lines(edges, -0.5, len(names) - 0.5, color="white", linewidth=1)
    ax.spines[:].set_visible(False)
    ax.tick_params(length=0)
    if len(names) <= _MOST_NUMBERED:
        for (row, column), chance in np.ndenumerate(chances):
            colour = "white" if abs(chance - 0.5) > 0.3 else "black"
            ax.text(column, row, texts[row][column], ha="center", va="center", color=colour, fontsize=8)
    return ax
