import pickle

import numpy as np
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

import lrlib
from lrlib.data import add_ones, table_to_xy
from lrlib.data.tables import xy


@pytest.fixture
def flats():
    return pd.DataFrame(
        {
            "town": ["Bern", "Chur", "Arth", "Bern", "Arth", "Chur"],
            "area": [50, 60, 70, 85, 90, 40],
            "lift": [True, False, True, False, False, False],
            "rent": [600.0, 820.0, 700.0, 950.0, 900.0, 620.0],
        }
    )


def test_text_becomes_columns_that_are_independent_of_the_bias(flats):
    before = flats.copy()
    X, y = table_to_xy(flats, "rent")
    assert list(X) == ["town=Bern", "town=Chur", "area", "lift"]
    assert X.iloc[0].tolist() == [1, 0, 50, 1]
    assert np.linalg.matrix_rank(add_ones(X)) == 5
    model = lrlib.LinearRegression().fit(X, y)
    np.testing.assert_allclose(model.coef_, [100, 220, 10, 0], atol=1e-9)
    assert_frame_equal(flats, before)


def test_new_rows_get_the_same_columns(flats):
    examples = pickle.loads(pickle.dumps(table_to_xy(flats, "rent", ["town", "area"])))
    new = pd.DataFrame({"area": [30], "note": [None], "town": ["Chur"]})
    assert examples.encode(new).to_dict("records") == [
        {"town=Bern": 0, "town=Chur": 1, "area": 30}
    ]


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ({"town": "bern", "area": 1}, r"Row 0 .*'town'.*Did you mean 'Bern'"),
        ({"town": "Bern", "area": "big"}, "'big' in column 'area'"),
        ({"town": "Bern", "area": pd.Timestamp(2024, 1, 1)}, "needs a number"),
        ({"town": None, "area": 1}, "no value in 'town'"),
        ({"town": "Bern"}, "no column 'area'"),
    ],
)
def test_new_rows_that_cannot_be_encoded(flats, row, message):
    examples = table_to_xy(flats, "rent", ["town", "area"])
    with pytest.raises(ValueError, match=message):
        examples.encode(pd.DataFrame([row]))


def test_dropped_rows_are_reported_and_leave_no_empty_column(flats):
    flats.loc[1, "rent"], flats.loc[5, "rent"] = np.nan, np.inf
    flats["unused"] = None
    with pytest.warns(UserWarning, match=r"Dropped 2 of 6.*'rent' \(row 1\)"):
        examples = table_to_xy(flats, "rent", ["town", "area"])
    assert examples.dropped == {1: "no value in 'rent'", 5: "infinity in 'rent'"}
    assert list(examples.X) == ["town=Bern", "area"]
    assert list(examples.X.index) == list(examples.y.index) == [0, 2, 3, 4]


def test_a_text_target_keeps_its_labels(flats):
    assert table_to_xy(flats, "town", "area").y.tolist() == flats["town"].tolist()


def test_a_category_sets_the_baseline_and_may_be_numbers(flats):
    flats["floor"] = pd.Categorical([1, 2, 3, 1, 2, 3], categories=[3, 2, 1, 0])
    assert list(table_to_xy(flats, "rent", ["floor"]).X) == ["floor=2", "floor=1"]


@pytest.mark.parametrize(
    ("values", "message"),
    [
        (["1", "2", "two", "2", "1,5", "1"], "row 2 has 'two'"),
        ([1, 2, 2, "?!", 1, 1], r"row 3 has '\?!'"),
        (["01", "02"] * 3, "digits as text"),
        (list("abcdef"), "6 different values in 6 rows"),
        (["Male", "male", "female"] * 2, "both 'Male' and 'male'"),
        (pd.date_range("2024", periods=6), "dates"),
        ([None] * 6, "No row is complete: no value in 'x'"),
    ],
)
def test_unusable_columns(flats, values, message):
    with pytest.raises(ValueError, match=message):
        table_to_xy(flats.assign(x=values), "rent")
    with pytest.raises(ValueError, match=message):
        table_to_xy(flats.assign(x=values), "x")


@pytest.mark.parametrize(
    ("target", "features", "message"),
    [
        ("Rnet", None, "Did you mean 'rent'"),
        ("rent", ["aera"], "Did you mean 'area'"),
        ("rent", ["rent"], "is the target"),
        ("rent", ["area", "area"], "appears twice"),
        ("rent", [], "No feature"),
        (["rent"], None, "one column"),
    ],
)
def test_wrong_names(flats, target, features, message):
    with pytest.raises(ValueError, match=message):
        table_to_xy(flats, target, features)


def test_the_size_limit(flats, monkeypatch):
    monkeypatch.setattr(xy, "MAX_ENTRIES", 20)
    with pytest.raises(ValueError, match="'town' makes 2"):
        table_to_xy(flats, "rent")


def test_one_feature_may_be_named_by_a_number():
    X, y = xy.table_to_xy(pd.DataFrame([[1, 2, 3], [4, 5, 6]]), 0, features=2)
    assert X.to_dict("list") == {"2": [3, 6]} and y.tolist() == [1, 4]
