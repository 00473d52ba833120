import numpy as np
import pytest

from screen.config.weights import load, save
from screen.core.packing import Index, bytes_of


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


def test_an_index_agrees_with_the_list():
    words = [f"w{i}" for i in range(500)]
    index = Index(words, first=1)
    assert [index.get(word) for word in words] == list(range(1, 501))
    assert {index.get(f"x{i}") for i in range(5000)} == {0} == {Index([]).get("x")}
