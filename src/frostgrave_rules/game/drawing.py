"""A state as a picture: the table from above, with north at the top, and a roster beside it."""

import unicodedata
from collections.abc import Iterator
from html import escape
from math import dist

from frostgrave_rules._names import shown
from frostgrave_rules.errors import BadArgument
from frostgrave_rules.game.state import COLOURS, Fate, Marker, Phase, Piece, State, Token
from frostgrave_rules.model.figures import FigureKind
from frostgrave_rules.model.sheets import starting_health
from frostgrave_rules.table.terrain import Point, Shape, Terrain, TerrainKind

_ACROSS, _MARGIN, _HEAD, _FOOT, _ROSTER, _LINE = 792, 28, 44, 56, 250, 17  # pixels
_LONGEST_NAME = 25
_SIDES = ("#c0392b", "#1f5fbf", "#1e7d46", "#9a7000")
_WILD, _INK, _FAINT, _SNOW, _GOLD = "#6c3483", "#1c2530", "#77828e", "#f3f7fa", "#ffcc29"
# In the order of drawing, with the words of the key.
_TERRAIN = {
    TerrainKind.ROUGH: ("rough", 'fill="#e2d8c3" stroke="#b5a582" stroke-dasharray="2 3"'),
    TerrainKind.SHALLOW: ("shallow", 'fill="#c8e6f5" stroke="#94c4dd"'),
    TerrainKind.DEEP: ("deep", 'fill="#6fa8d6" stroke="#4a86b8"'),
    TerrainKind.SOFT: ("soft cover", 'fill="#a9cfa4" fill-opacity=".8" stroke="#6e9f68"'),
    TerrainKind.FLOOR: ("floor", 'fill="#c49a6c" fill-opacity=".45" stroke="#9a7245"'),
    TerrainKind.SOLID: ("solid (darker is higher)", 'stroke="#39434e" stroke-width=".6"'),
    TerrainKind.HOLE: ("gap", f'fill="{_SNOW}" fill-opacity=".85" stroke="{_FAINT}" stroke-dasharray="2 2"'),
    TerrainKind.LADDER: ("ladder", 'fill="#f0a04b" stroke="#7a4a12" stroke-width="2" stroke-dasharray="1.5 2"'),
    TerrainKind.FOG: ("fog", 'fill="#d5cdea" fill-opacity=".75" stroke="#a99cd0" stroke-dasharray="5 3"'),
}
_GONE = {Fate.WAITING: "to deploy", Fate.FALLEN: "fallen", Fate.LEFT: "left", Fate.VANISHED: "gone"}


def svg(state: State) -> str:
    """A picture of a state, as the text of an SVG file. Markers that are secret are left out."""
    if not isinstance(state, State):
        raise BadArgument(f"state must be a game's State, not {shown(state)}")
    return _Picture(state).text()


def _text(x: float, y: float, words: object, size: float = 12, fill: str = _INK, more: str = "") -> str:
    # XML cannot hold control characters, even escaped.
    plain = "".join(" " if unicodedata.category(it) in ("Cc", "Cs", "Cn") else it for it in str(words))
    return f'<text x="{x:.1f}" y="{y:.1f}" font-size="{size:.1f}" fill="{fill}" {more}>{escape(plain)}</text>'


def _centred(x: float, y: float, words: object, size: float, fill: str = _INK, more: str = "") -> str:
    return _text(x, y + size * 0.36, words, size, fill, f'text-anchor="middle" {more}')


def _circle(x: float, y: float, radius: float, style: str) -> str:
    return f'<circle cx="{x:.1f}" cy="{y:.1f}" r="{radius:.1f}" {style}/>'


def _rect(x: float, y: float, width: float, height: float, style: str) -> str:
    return f'<rect x="{x:.1f}" y="{y:.1f}" width="{width:.1f}" height="{height:.1f}" {style}/>'


def _diamond(x: float, y: float, size: float) -> str:
    outline = f"M{x:.1f} {y - size:.1f}l{size:.1f} {size:.1f} {-size:.1f} {size:.1f} {-size:.1f} {-size:.1f}z"
    return f'<path d="{outline}" fill="{_GOLD}" stroke="#7a5c00"/>'


def _style(kind: TerrainKind, top: float) -> str:
    grey = round(205 - 125 * min(max(top, 0) / 6, 1))
    return _TERRAIN[kind][1] + f' fill="rgb({grey},{grey + 7},{grey + 16})"' * (kind is TerrainKind.SOLID)


def _colour(side: int | None) -> str:
    return _WILD if side is None else _SIDES[side]


def _short(name: str) -> str:
    return name if len(name) <= _LONGEST_NAME else f"{name[: _LONGEST_NAME - 1]}\u2026"


def _labels(pieces: tuple[Piece, ...]) -> dict[str, str]:
    """W, A, or a number that stays the same all game: a member's within its warband, and any other's after those."""
    letters = {FigureKind.WIZARD: "W", FigureKind.APPRENTICE: "A"}
    labels: dict[str, str] = {}
    counts: dict[str, int] = {}
    for piece in pieces:
        group = piece.id.partition("-")[0] if piece.member else ""
        if piece.member and piece.figure.type.kind in letters:
            labels[piece.id] = letters[piece.figure.type.kind]
        else:
            counts[group] = counts.get(group, 0) + 1
            labels[piece.id] = f"{'' if group else 'c'}{counts[group]}"
    return labels


class _Picture:
    def __init__(self, state: State) -> None:
        self.state, self.labels = state, _labels(state.pieces)
        self.scale = _ACROSS / max(state.table.width, state.table.depth)
        self.width, self.depth = state.table.width * self.scale, state.table.depth * self.scale
        self.floor = _rect(_MARGIN, _HEAD, self.width, self.depth, "{}")

    def xy(self, at: Point) -> tuple[float, float]:
        return _MARGIN + at.x * self.scale, _HEAD + self.depth - at.y * self.scale

    def text(self) -> str:
        state, rows = self.state, list(self.roster())
        width, height = _ACROSS + 2 * _MARGIN + _ROSTER, _HEAD + max(self.depth, len(rows) * _LINE) + _FOOT
        order = list(_TERRAIN)
        terrain = sorted(state.table.terrain, key=lambda it: (order.index(it.kind), it.at.z + it.height))
        left = self.width + _MARGIN + 22
        parts = [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height:.0f}" '
            f'viewBox="0 0 {width} {height:.0f}" font-family="Helvetica, Arial, sans-serif">',
            _rect(0, 0, width, height, 'fill="white"'),
            _text(_MARGIN, 27, self.heading(), 16, more='font-weight="bold"'),
            self.floor.format(f'fill="{_SNOW}" stroke="{_INK}"'),
            *self.grid(),
            *map(self.terrain, terrain),
            *[self.height(each) for each in terrain if each.kind is TerrainKind.FLOOR],
            *[part for marker in state.markers for part in self.marker(marker)],
            *[part for token in state.tokens if token.loose for part in self.token(token)],
            *[part for piece in sorted(state.on_table, key=lambda it: it.at.z) for part in self.piece(piece)],
            *[_diamond(*self.xy(token.at), self.scale * 0.22) for token in state.tokens if self.is_covered(token)],
            *[f'<g transform="translate({left:.0f} {_HEAD + 10 + n * _LINE})">{row}</g>' for n, row in enumerate(rows)],
            *self.key(height - 18),
            "</svg>\n",
        ]
        return "\n".join(parts)

    def heading(self) -> str:
        state, outcome = self.state, self.state.outcome
        if state.phase is Phase.INITIATIVE:
            return f"{state.scenario}, before turn {state.turn + 1}"
        if outcome is None:
            now = state.phase.replace("_", " ") + ("" if state.player is None else f", {COLOURS[state.player]} to act")
        elif outcome.winner is None:
            now = "stopped at the turn limit" if outcome.truncated else "a draw"
        else:
            now = f"{COLOURS[outcome.winner]} wins"
        return f"{state.scenario}{f', turn {state.turn}' * bool(state.turn)}: {now}"

    def grid(self) -> Iterator[str]:
        table = self.state.table
        step = 6 if max(table.width, table.depth) <= 96 else 24
        for inches in range(step, int(table.width), step):
            x = self.xy(Point(inches, 0))[0]
            yield f'<path d="M{x:.1f} {_HEAD}v{self.depth:.1f}" stroke="#dde5ec"/>'
            yield _centred(x, _HEAD + self.depth + 11, inches, 10, _FAINT)
        for inches in range(step, int(table.depth), step):
            y = self.xy(Point(0, inches))[1]
            yield f'<path d="M{_MARGIN} {y:.1f}h{self.width:.1f}" stroke="#dde5ec"/>'
            yield _centred(_MARGIN - 12, y, inches, 10, _FAINT)

    def terrain(self, piece: Terrain) -> str:
        (x, y), style = self.xy(piece.at), _style(piece.kind, piece.at.z + piece.height)
        length, width = piece.length * self.scale, max(piece.width * self.scale, 2)
        if piece.shape is Shape.CYLINDER:
            return _circle(x, y, length / 2, style)
        turned = f'transform="rotate({-piece.angle:.1f} {x:.1f} {y:.1f})"'
        return _rect(x - length / 2, y - width / 2, length, width, f"{style} {turned}")

    def height(self, floor: Terrain) -> str:
        top = floor.at.z + floor.height
        words = f'{round(top, 1):g}"' + f' to {round(top + floor.rise, 1):g}"' * bool(floor.rise)
        return _centred(*self.xy(floor.at), words, 10, "#6b4a22")

    def marker(self, marker: Marker) -> Iterator[str]:
        if marker.at and not marker.hidden:
            (x, y), colour = self.xy(marker.at), _colour(marker.player)
            if marker.to:
                x2, y2 = self.xy(marker.to)
                ties = 'stroke-opacity=".4" stroke-dasharray="3 5"'
                yield f'<path d="M{x:.1f} {y:.1f}L{x2:.1f} {y2:.1f}" stroke="{colour}" stroke-width="8" {ties}/>'
            if marker.radius:
                style = f'fill="{colour}" fill-opacity=".08" stroke="{colour}" stroke-dasharray="4 3"'
                yield _circle(x, y, marker.radius * self.scale, style)
            yield _rect(x - 3, y - 3, 6, 6, f'fill="white" stroke="{colour}" stroke-width="2"')
            yield _centred(x, y - 11, _short(marker.kind.replace("_", " ")), 10, colour, 'font-style="italic"')

    def token(self, token: Token) -> Iterator[str]:
        (x, y), size = self.xy(token.at), self.scale * (0.65 if token.central else 0.5)
        yield _diamond(x, y, size)
        yield _centred(x, y, token.id.rpartition("-")[2], self.scale * 0.45)
        yield from self.aloft(token.at, size)

    def is_covered(self, token: Token) -> bool:
        return token.loose and any(dist(token.at[:2], each.at[:2]) < each.radius + 0.2 for each in self.state.on_table)

    def aloft(self, at: Point, radius: float) -> Iterator[str]:
        if at.z >= 0.5:
            x, y = self.xy(at)
            yield _rect(x - 13, y - radius - 11, 26, 10, 'rx="3" fill="white" fill-opacity=".85"')
            yield _centred(x, y - radius - 6, f'+{round(at.z, 1):g}"', 9)

    def piece(self, piece: Piece) -> Iterator[str]:
        (x, y), radius = self.xy(piece.at), piece.radius * self.scale
        if any(each.figure == piece.id for each in self.state.activations):
            yield _circle(x, y, radius + 3, f'fill="none" stroke="{_INK}" stroke-width="2"')
        yield _circle(x, y, radius, f'fill="{_colour(piece.side)}" stroke="white"')
        yield _centred(x, y - 1, self.labels[piece.id], self.scale * 0.52, "white", 'font-weight="bold"')
        share = min(piece.figure.health / self.full_health(piece), 1)
        bar = (x - radius * 0.8, y + radius - 3)
        yield _rect(*bar, radius * 1.6, 4, f'fill="white" stroke="{_INK}" stroke-width=".6"')
        yield _rect(*bar, radius * 1.6 * share, 4, f'fill="{"#35b558" if share > 0.5 else "#f07f13"}"')
        if piece.figure.treasure:
            yield _diamond(x + radius * 0.85, y - radius * 0.7, self.scale * 0.28)
        yield from self.aloft(piece.at, radius)

    def full_health(self, piece: Piece) -> int:
        return max(starting_health(piece.figure, self.state.rules), 1)

    def roster(self) -> Iterator[str]:
        state = self.state
        for side in (*range(len(state.warbands)), None):
            listed = [each for each in state.pieces if each.side == side and (each.member or each.fate is Fate.PLAYING)]
            if side is None and not listed:
                return
            title = "Uncontrolled" if side is None else f"{COLOURS[side]}: {_short(state.warbands[side].name)}"
            yield _text(0, 0, title, 13, _colour(side), 'font-weight="bold"')
            if side is not None:
                start = f"from the {state.edges[side].replace('_', '-')}; " * bool(state.edges[side])
                secured = sum(token.secured_by == side for token in state.tokens)
                yield _text(0, -2, f"{start}{secured} treasure secured", 11, _FAINT)
            yield from map(self.row, listed)
            yield ""

    def row(self, piece: Piece) -> str:
        gone, name = _GONE.get(piece.fate), piece.figure.name
        name = name.removeprefix(f"{COLOURS[piece.side]} ") if piece.member and piece.side is not None else name
        health, ink = gone or f"{piece.figure.health}/{self.full_health(piece)}", _FAINT if gone else _INK
        return (
            _text(0, 0, self.labels[piece.id], 12, _FAINT if gone else _colour(piece.side), 'font-weight="bold"')
            + _text(26, 0, _short(name), 12, ink)
            + _text(_ROSTER - 22, 0, health, 12, ink, 'text-anchor="end"')
            + (_diamond(_ROSTER - 12, -4, 5) if piece.figure.treasure and not gone else "")
        )

    def key(self, y: float) -> Iterator[str]:
        x, present = float(_MARGIN), {each.kind for each in self.state.table.terrain}
        for kind, (words, _) in _TERRAIN.items():
            if kind in present:
                yield _rect(x, y - 10, 16, 12, _style(kind, 3))
                yield _text(x + 21, y, words, 11)
                x += 40 + 5.4 * len(words)
        yield _diamond(x + 8, y - 4, 7)
        yield _text(x + 21, y, "treasure", 11)
