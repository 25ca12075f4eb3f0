"""Lesson 00's exercises."""

import numpy as np

from rolab.course import Exercise


def accuracy(truth: np.ndarray, predicted: np.ndarray) -> float:
    return np.mean(truth == predicted)


EXERCISES = {
    "accuracy": Exercise(
        accuracy,
        cases=[
            (np.array(list(truth)), np.array(list(predicted)))
            for truth, predicted in [
                ("a", "a"),
                ("ab", "aa"),
                ("abba", "abca"),
                ("abc", "bca"),
                ("abc", "abb"),
            ]
        ],
        slips={
            "That is the number of right answers. Divide by how many there are in all.": (
                lambda truth, predicted: np.sum(truth == predicted)
            ),
            "That is the share of wrong answers: the error rate. Accuracy is the rest.": (
                lambda truth, predicted: np.mean(truth != predicted)
            ),
            "That is a percentage. Give a share, from 0 to 1.": (
                lambda truth, predicted: 100 * np.mean(truth == predicted)
            ),
            "That is one True or False for each row. Now boil them down to one number.": (
                lambda truth, predicted: truth == predicted
            ),
        },
        hints=[
            "`truth == predicted` compares two arrays row by row, and gives True or False.",
            "True counts as 1 and False as 0, so what is the mean of such an array?",
        ],
    )
}
