import numpy as np
import pytest

from screen.config.weights import load, save
from screen.core.packing import SEARCHES, Index, bytes_of, pack


@pytest.mark.parametrize("dtype", [np.uint8, np.float16, np.float32])
def test_large_arrays_come_back_whole_and_their_damage_is_noticed(tmp_path, dtype):
    path, table = tmp_path / "large.npz", np.random.default_rng(0).integers(99, size=(3000, 400)).astype(dtype)
    save(path, {"table": table}, {})
    stored = load(path)[0]["table"]
    assert bytes_of(stored) == table.tobytes() and np.array_equal(stored, table)
    data = bytearray(path.read_bytes())
    data[len(data) // 2] ^= 1
    (tmp_path / "damaged.npz").write_bytes(data)
    with pytest.raises(ValueError, match="damaged"):
        load(tmp_path / "damaged.npz")


def test_an_index_agrees_with_the_list_before_and_after_it_is_built():
    words = [f"wö{i}" for i in range(3 * SEARCHES)]
    rows = {word: row for row, word in enumerate(words, 1)} | dict.fromkeys(["", "wö", "ö1", "wö1\nwö2", "\ud800"], 0)
    assert {word: Index(pack(words), first=1).get(word) for word in rows} == rows
    assert list(map(Index(pack(words), first=1).get, rows)) == list(rows.values())
    assert Index(pack([])).get("x") == 0
