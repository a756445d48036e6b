"""A file in the user's own node, with its real imports."""

import hashlib
import json

import pytest

from parlour._steps import finish
from parlour.errors import InputError, Question
from parlour.shuffle import judge
from parlour.shuffle.loading import load

pytestmark = pytest.mark.slow

MIX = """function mix(a) {
  for (let i = a.length - 1; i > 0; i--) {
    const j = below(i + 1);
    [a[i], a[j]] = [a[j], a[i]];
  }
}
"""
BELOW = "(n) => Math.floor(Math.random() * n)"
PROJECTS = {
    "commonjs": {
        "a.js": "const { below } = require('./b'); if (require.main === module) process.exit();",
        "b.js": f"exports.below = {BELOW};",
    },
    "a package that is a module": {
        "a.mjs": "import below from 'pick'; import gone from 'gone';",
        "node_modules/pick/package.json": '{"exports": {"import": "./b.mjs"}}',
        "node_modules/pick/b.mjs": f"const {{ random }} = Math; export default {BELOW};".replace(
            "Math.random", "random"
        ),
    },
    "typescript, as a bundler reads it": {
        "a.ts": "import { below } from './lib'; import type { Card } from './nowhere';",
        "lib/index.ts": "import { floor } from './b.js'; export const below = (n: number) => floor(Math.random() * n);",
        "lib/b.ts": "export const floor: Function = Math.floor;",
    },
}


def written(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return folder / next(iter(files))


def first_orders(path):
    source = load(path)
    try:
        return finish(source.deal(1)) + finish(source.deal(1))
    finally:
        source.close()


def test_real_imports_are_used_and_seeded(tmp_path):
    expected = first_orders(written(tmp_path, {"alone.js": f"{MIX} const below = {BELOW};"}))
    for name, files in PROJECTS.items():
        path = written(tmp_path / name, files)
        path.write_text(f"{path.read_text()}\n{MIX}")
        assert first_orders(path) == expected, name


def test_crypto_is_seeded_inside_an_import_too(tmp_path):
    files = {
        "a.mjs": f"import {{ below }} from './b.mjs';\n{MIX}",
        "b.mjs": "export { randomInt as below } from 'node:crypto';",
    }
    path = written(tmp_path, files)
    assert first_orders(path) == first_orders(path)


def test_a_seed_gives_the_counts_of_the_first_release(tmp_path):
    source = "function shuffle(d) { swap(0, rand(0, 8)); d.sort(() => 0); swap(1, Math.random() * 9 | 0); }"
    counts = judge(written(tmp_path, {"a.js": source}), cards=9, trials=500, seed=7).counts
    assert hashlib.sha256(json.dumps(counts).encode()).hexdigest()[:16] == "69b0ff1f1e552926"


def test_errors_questions_and_output(tmp_path, capsys):
    source = "import { below } from './gone.js';\nconsole.log({ a: [1] });\n" + MIX
    with pytest.raises(InputError, match=r'line 6: "\./gone\.js" could not be imported'):
        judge(written(tmp_path, {"a.js": source}))
    assert "{ a: [ 1 ] }" in "".join(capsys.readouterr())
    two = f"const below = {BELOW};" + MIX + MIX.replace("mix", "mixAgain")
    with pytest.raises(Question) as asked:
        judge(written(tmp_path, {"b.js": two}))
    assert list(asked.value.candidates) == ["mix(deck)", "mixAgain(deck)"]
    assert judge(tmp_path / "b.js", cards=4, trials=500, call="mixAgain(deck)").uniform is True


def test_without_node_the_message_says_so(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(InputError, match="needs node"):
        judge(written(tmp_path, {"a.js": MIX}))
