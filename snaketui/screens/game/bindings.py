"""The game screen's keys, and which of them its footer offers when."""

from players.game.replay import PERSON
from snaketui.keys import key, section
from snaketui.screens.base import FooterHint
from snaketui.screens.game.director import Director
from snaketui.screens.playing import PLAYING_KEYS

GAME_KEYS = (
    PLAYING_KEYS
    + section(
        "Playing",
        key("game.board", "c", "change_board", "Change the board, rules, seed or speed", "board"),
        key("game.race", "m", "race", "Race a player on this board", "race"),
        key("game.champion", "b", "watch_champion", "Watch a champion", "watch"),
        key("game.players", "tab,shift+tab", "players", "List the players", "players"),
    )
    + section(
        "Watching",
        key(
            "game.previous",
            "left_square_bracket",
            "player(-1)",
            "Watch the player before",
            "player",
        ),
        key("game.next", "right_square_bracket", "player(1)", "Watch the player after", "player"),
        key("game.step_back", "comma", "step(-1)", "Step back", "step"),
        key("game.step_on", "full_stop", "step(1)", "Step on", "step"),
        key("game.leap_back", "less_than_sign", "step(-25)", "Go 25 moves back", "leap"),
        key("game.leap_on", "greater_than_sign", "step(25)", "Go 25 moves on", "leap"),
        key("game.start", "home", "to_start", "Jump to the start", "jump"),
        key("game.end", "end", "to_end", "Jump to the latest move, then the end", "jump"),
        key("game.take_over", "t", "take_over", "Take over, or hand back", "take over"),
        key(
            "game.overlay",
            "o",
            "overlay",
            "Show or hide its marks on the board",
            "overlay",
        ),
        key(
            "game.next_input",
            "e",
            "point(1)",
            "Explain a champion's inputs in turn, and show each on the board",
            "inputs",
        ),
        key("game.previous_input", "E", "point(-1)", "Explain the input before", "inputs"),
        key("game.network", "v", "network", "Show or hide a champion's live network", "network"),
        key("game.inspect", "i", "inspect", "Look inside the champion at this move", "inside"),
        key("game.save", "ctrl+s", "save_replay", "Save the replay", "save replay"),
        key("game.export", "g", "export", "Export this game as a GIF", "GIF"),
    )
)


_OTHER_GAMES = ("game.players", "game.board", "game.race")


def footer_hints(director: Director) -> list[FooterHint]:
    session, line, contender = director.session, director.session.timeline, director.contender
    pause = "game.pause", "go on" if session.paused else "pause"
    if not director.ready:
        return ["game.board", "game.players", "game.next"]
    if session.steering and line.over:
        return [
            "game.again",
            ("game.step_back", "look back"),
            *_OTHER_GAMES,
            "game.faster",
            "game.save",
            "game.export",
        ]
    if session.steering:
        back = [("game.take_over", "hand back")] if session.can_hand_back else []
        next_up = "game.champion" if director.untouched else pause
        return ["game.steer_up", *back, next_up, *_OTHER_GAMES, "game.faster", "game.restart"]
    hints: list[FooterHint] = []
    if director.replay:
        hints += [("game.again", "watch again")] if line.over else []
    elif line.complete and line.hands[-1].player == PERSON:
        hints += ["game.again"]
    hints += [pause, "game.step_back", "game.faster"]
    hints += ["game.inspect", "game.next", "game.network"] if contender and contender.save else []
    hints += ["game.next"] if contender and not contender.save else []
    hints += ["game.take_over", *_OTHER_GAMES]
    hints += ["game.overlay"] if contender else []
    return [*hints, "game.start", "game.restart", "game.new_seed", "game.save", "game.export"]
