"""Random games of OpenSpiel's Chinese checkers, each played beside its mirror image."""

import json
import random
import re

import numpy as np
import pytest

from parlour.board import Layout, Transform, rotate, transform_moves, view_from
from parlour.cli import main
from tests.oracles import star

pyspiel = pytest.importorskip("pyspiel", reason="OpenSpiel is installed on Linux only")

DIRECTIONS = ["NW", "NE", "W", "E", "SW", "SE"]
MIRROR = Transform(mirror=True)
PASS = 121 * 6


def planes(state, player):
    return np.array(state.observation_tensor(player)[: 3 * 121], np.float32).reshape(3, 121)


@pytest.mark.parametrize("seed", range(3))
def test_a_game_agrees_with_its_mirror_image_at_every_move(seed):
    game, draw = pyspiel.load_game("chinese_checkers", {"max_moves": 300}), random.Random(seed)
    state, image = game.new_initial_state(), game.new_initial_state()
    layout, actions = Layout.of(planes(state, 0)), [*MIRROR.steps(4, DIRECTIONS), PASS]
    while not state.is_terminal():
        legal = state.legal_actions()
        assert sorted(actions[action] for action in legal) == image.legal_actions()
        for player in (0, 1):
            assert (layout.transform(planes(state, player), MIRROR) == planes(image, player)).all()
        action = draw.choice(legal)
        if len(state.history()) % 10 == 0:
            written = transform_moves(state.action_to_string(action), MIRROR)
            assert written == image.action_to_string(actions[action])
        state.apply_action(action)
        image.apply_action(actions[action])
    assert image.is_terminal()
    assert PASS in state.history()
    assert rotate(str(state), 0, mirror=True, format="same") == str(image)


def row_of(state, action, weights):
    policy = [weights.get(a, 0) for a in range(PASS + 1)]
    return {
        "planes": planes(state, 0).tolist(),
        "action": action,
        "policy": policy,
        "visits": weights,
        "legal": list(weights),
        "move": state.action_to_string(action),
        "value": 0.5,
    }


def mirrored_action(state, image, action):
    """The image's own action with the mirrored name. Parlour's tables play no part."""
    goes = star.destinations(4, 0, True)
    name = re.sub("[0-9]+", lambda hole: str(goes[int(hole[0])]), state.action_to_string(action))
    return next(a for a in image.legal_actions() if image.action_to_string(a) == name)


def test_the_command_mirrors_a_file_of_rows_as_the_engine_would(tmp_path, capsys):
    game, draw = pyspiel.load_game("chinese_checkers", {"max_moves": 60}), random.Random(1)
    rows, images = [], []
    for _ in range(2):
        state, image = game.new_initial_state(), game.new_initial_state()
        while not state.is_terminal():
            weights = {action: draw.random() for action in state.legal_actions()}
            twins = {action: mirrored_action(state, image, action) for action in weights}
            action = draw.choice(list(weights))
            rows.append(row_of(state, action, weights))
            images.append(row_of(image, twins[action], {twins[a]: weights[a] for a in weights}))
            state.apply_action(action)
            image.apply_action(twins[action])
    assert any(row["action"] == PASS for row in rows)
    (path := tmp_path / "games.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
    command = ["rotate", "0", "--mirror", "--lines", str(path), "--moves", "move"]
    command += ["--action", "action,legal", "--policy", "policy,visits"]

    assert main(command) == 2
    written, said = capsys.readouterr()
    assert not written
    assert "in which order are the directions" in said
    assert main([*command, "--directions", ",".join(DIRECTIONS)]) == 0
    assert capsys.readouterr().out.splitlines() == [json.dumps(row) for row in images]


def test_the_engines_own_order_of_directions_matters():
    ours, theirs = MIRROR.steps(4), MIRROR.steps(4, DIRECTIONS)
    assert sum(a != b for a, b in zip(ours, theirs, strict=True)) == PASS * 2 // 3


def test_six_players_start_alike_from_every_seat():
    start = str(pyspiel.load_game("chinese_checkers", {"players": 6}).new_initial_state())
    seats = ["top", "upper-right", "lower-right", "bottom", "lower-left", "upper-left"]
    players = dict(zip(seats, "123456", strict=True))
    assert len({view_from(start, seat, players) for seat in seats}) == 1
