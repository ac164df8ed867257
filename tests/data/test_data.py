import numpy as np
import pandas as pd
import pytest

from lrlib import data


def test_a_split_is_a_seeded_partition():
    train, test = data.split_rows(20, 0.3, seed=1)
    assert sorted([*train, *test]) == list(range(20)) and len(test) == 6
    assert np.array_equal(test, data.split_rows(20, 0.3, seed=1)[1])
    assert not np.array_equal(test, data.split_rows(20, 0.3, seed=2)[1])


def test_folds_hold_out_every_row_once_and_keep_groups_whole():
    groups = np.array(list("aabbbcdde"))
    folds = data.fold_rows(9, 3, groups=groups)
    assert sorted(np.concatenate([rows for _, rows in folds])) == list(range(9))
    assert all(set(groups[a]).isdisjoint(groups[b]) for a, b in folds)


def test_no_speaker_is_on_both_sides_whichever_words_are_chosen():
    train, test = data.vowel_split()
    assert set(train["speaker"]).isdisjoint(test["speaker"])
    assert set(data.vowel_split(["hid"])[1]["speaker"]) == set(test["speaker"])


def test_standardizing_with_a_timestamp_and_a_constant():
    X = np.column_stack([1.7e9 + np.arange(7), np.full(7, 0.1)])
    expected = np.column_stack([(np.arange(7) - 3) / 2, np.zeros(7)])
    np.testing.assert_array_equal(data.Standardizer(X)(X), expected)


@pytest.mark.parametrize("unit", [1e-170, 1e170, 5e307])
def test_standardizing_in_any_units(unit):
    X = np.array([[1.0], [3.0]]) * unit
    np.testing.assert_allclose(data.Standardizer(X)(X), [[-1], [1]])


def test_a_standardizer_does_not_take_one_column_for_another():
    table = pd.DataFrame({"kg": [1, 3], "mm": [100, 300]})
    standardize = data.Standardizer(table)
    for same in (table, table.to_numpy()):
        assert standardize(same).tolist() == [[-1, -1], [1, 1]]
    with pytest.raises(ValueError, match=r"another order.*X\[\['kg', 'mm'\]\]"):
        standardize(table[["mm", "kg"]])


def test_one_hot_takes_the_labels_that_a_model_takes():
    column = pd.DataFrame({"y": ["b", 1]})
    assert data.one_hot(column, [1, "b"]).tolist() == [[0, 1], [1, 0]]
    assert data.one_hot([], range(3)).shape == (0, 3)


def test_groups_may_be_a_column_of_text_and_numbers():
    _, test = data.split_rows(4, 0.5, groups=pd.DataFrame({"g": ["a", 1, "a", 1]}))
    assert test.tolist() in ([0, 2], [1, 3])


def test_powers_of_small_integers_do_not_wrap():
    assert data.polynomial_features(np.int8([[100]]), 2).tolist() == [[100, 10_000]]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: data.split_rows(5, 1.0), "between 0 and 1"),
        (lambda: data.split_rows(5, "a"), "between 0 and 1"),
        (lambda: data.split_rows(np.eye(3)), r"number of rows, such as len\(y\)"),
        (lambda: data.fold_rows(10.5), "number of rows"),
        (lambda: data.split_rows(3, groups=[1, 2, np.nan]), "groups has NaN.*row 2"),
        (lambda: data.split_rows(3, groups=["a", None, "b"]), "groups has NaN.*row 1"),
        (lambda: data.sample_curve(2.5), "n must be a whole"),
        (lambda: data.sample_curve(2, np.inf), "noise must be a finite"),
        (lambda: data.draw_phrases([3], 2.5), "per_language must be a whole"),
        (lambda: data.draw_phrases(3, 2), "articles must be a list"),
        (lambda: data.one_hot([1, np.nan], [1]), "labels has NaN.*row 1"),
        (lambda: data.one_hot([1], 3), "classes must be .* not int"),
        (lambda: data.one_hot([1], {1, 2}), "classes must be .* not set"),
        (lambda: data.ngram_counts("banana", ["a"]), r"pass \[word\]"),
        (lambda: data.ngram_counts(["a", np.nan], ["a"]), "words has nan in row 1"),
        (lambda: data.text_counts(["a", None], ["a"]), "texts has None in row 1"),
        (lambda: data.text_counts(["a"], ["a", "b", "a"]), "'a' twice"),
        (lambda: data.split_rows(1), "two or more"),
        (lambda: data.fold_rows(3, 4), "from 2 to 3"),
        (lambda: data.fold_rows(3, 2.0), "whole number"),
        (lambda: data.fold_rows(3, 2, groups=[1]), "one group for each"),
        (lambda: data.polynomial_features([[1]], 0), "degree"),
        (lambda: data.add_ones([[np.nan]]), "NaN"),
        (lambda: data.one_hot(["z"], ["a"]), "row 0"),
        (lambda: data.Standardizer([[1]])([[1, 2]]), "2 columns"),
        (lambda: data.vowel_split(["hat"]), "words must"),
    ],
)
def test_bad_input(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_completion_offers_the_names_that_load_late():
    assert {"read_table", "table_to_xy"} <= set(dir(data))
