import numpy as np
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


def test_powers_of_small_integers_do_not_wrap():
    assert data.polynomial_features(np.int8([[100]]), 2).tolist() == [[100, 10_000]]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: data.split_rows(5, 1.0), "between 0 and 1"),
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
