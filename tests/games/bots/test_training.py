import numpy as np
import pytest

from games.bots.model.network import load, respond, save
from games.bots.training import __main__ as training
from games.bots.training.learner import Learner


def test_a_learner_learns_a_curve_and_its_file_keeps_it(tmp_path):
    rng = np.random.default_rng(0)
    examples = np.zeros(5120, [("inputs", "f4", 2), ("target", "f4")])
    examples["inputs"] = rng.random((len(examples), 2))
    examples["target"] = abs(examples["inputs"] @ [1, -1])
    learner = Learner((2, 16, 8, 1), rng)
    for _ in range(40):
        learner.study(examples, 0.01)
    save(learner.network(), "curve", tmp_path)
    network = load("curve", tmp_path)
    assert max(abs(respond(network, [a, 0.5]) - abs(a - 0.5)) for a in (0.1, 0.5, 0.8)) < 0.05


@pytest.mark.slow
def test_a_few_lessons_from_nothing_make_a_player_that_beats_plain(tmp_path, capsys):
    training.main(["--lessons", "8", "--exam", "300", "--out", str(tmp_path)])
    assert {file.stem for file in tmp_path.iterdir()} == {"hard", "expert", "reader"}
    against_plain = capsys.readouterr().out.split("expert:")[1].splitlines()[1]
    mean, _, error, _, style = against_plain.split()
    assert style == "plain"
    assert float(mean) > 2 * float(error)
