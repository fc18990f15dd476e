"""The colours of a tile, of the ground under it, and of an overlay's marks."""

from rich.style import Style
from textual.color import Color

from players.game.overlay import Shape
from snaketui.themes import Depth, Palette, ink
from snaketui.widgets.board_scales import HALF, Scale
from snaketui.widgets.board_tiles import SHADES, SNAKE, Tile, TileKind, Tint

# The tints of an overlay that 16 colours have, by whether the theme is dark.
_BASIC_TINTS = {
    True: {Shape.AREA: Color(0, 0, 170), Shape.WARNING: Color(170, 0, 0)},
    False: {Shape.AREA: Color(85, 255, 255), Shape.WARNING: Color(255, 85, 255)},
}


def tile_colour(tile: Tile, scale: Scale, palette: Palette) -> Color:
    if tile.kind == TileKind.FRUIT:
        return palette.red
    if tile.area is Shape.FOCUS:
        return palette.faded(palette.gold, 0.85)
    if tile.kind == TileKind.WALL:
        return palette.wall
    if tile.kind == TileKind.SEALED:
        return palette.background
    if tile.kind == TileKind.DEAD:
        return palette.orange
    near, far = {
        Tint.USUAL: (palette.green, palette.blue.blend(palette.green, 0.25)),
        Tint.RIVAL: (palette.blue, palette.violet),
        Tint.ASH: (palette.grey.blend(palette.orange, 0.25), palette.grey),
        Tint.GOLD: (palette.gold, palette.gold.blend(palette.orange, 0.3)),
    }[tile.tint]
    if tile.kind == TileKind.HEAD:
        return near.blend(palette.foreground, 1 if scale == HALF else 0.5)
    if palette.depth is Depth.COLOURS_16:  # a blend would come out grey
        return near
    return near.blend(palette.faded(far, 0.68), tile.shade / (SHADES - 1))


def single_pixel(tile: Tile, palette: Palette) -> Color:
    """At the smallest scale, one colour must say everything."""
    if tile.kind != TileKind.EMPTY:
        return tile_colour(tile, HALF, palette)
    if tile.line is Shape.ROUTE:
        return palette.faded(palette.gold, 0.6)
    if tile.area and palette.depth is Depth.COLOURS_16:
        return _BASIC_TINTS[palette.dark].get(tile.area, _area_colour(tile, palette))
    if tile.area:  # with no room for a mark, they differ in lightness too
        strength = (
            0.4 if tile.area is not Shape.AREA else 0.13 if palette.depth is Depth.FULL else 0.35
        )
        return palette.surface.blend(_area_colour(tile, palette), strength)
    return ground_colour(tile, palette)


def _area_colour(tile: Tile, palette: Palette) -> Color:
    colours = {Shape.AREA: palette.blue, Shape.OTHER_AREA: palette.green, Shape.FOCUS: palette.gold}
    return colours.get(tile.area or Shape.AREA, palette.red)


def ground_colour(tile: Tile, palette: Palette) -> Color:
    if tile.area is None or tile.kind in SNAKE or palette.depth is Depth.COLOURS_16:
        return palette.surface
    if palette.depth is Depth.COLOURS_256:  # their nearest to a faint tint is a loud one
        return palette.panel
    # Little of the ground shows round a fruit.
    lit = 0.7 if tile.kind == TileKind.FRUIT else 0.25
    strength = lit if tile.area is Shape.FOCUS else 0.13
    return palette.surface.blend(_area_colour(tile, palette), strength)


def mark_style(tile: Tile, palette: Palette) -> Style:
    ground, basic = ground_colour(tile, palette), palette.depth is Depth.COLOURS_16
    if tile.area:
        return ink(ground.blend(_area_colour(tile, palette), 1 if basic else 0.55), ground)
    return ink(palette.shadow if basic else ground.blend(palette.foreground, 0.2), ground)


def line_colour(tile: Tile, palette: Palette) -> Color:
    strength = 0.9 if tile.line is Shape.ARROWS else 0.6
    return palette.gold if tile.line is Shape.ROUTE else palette.faded(palette.blue, strength)
