from importlib.resources import files


def test_the_wheel_has_the_licences_of_its_crates():
    text = files("marble_escape").joinpath("LICENSE-THIRD-PARTY").read_text(encoding="utf-8")
    for crate in ["arrow-array", "encoding_rs", "pyo3", "zstd-sys"]:
        assert any(line.startswith("====") and f" {crate} v" in line for line in text.splitlines())
    assert "For Zstandard software" in text
    assert "criterion" not in text
