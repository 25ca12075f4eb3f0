"""Statistics that compare classifiers: arrays in, named results out."""

from rolab.stats.agreement import agreement
from rolab.stats.bias_variance import bias_variance
from rolab.stats.disjoint_parts import disjoint_parts_test
from rolab.stats.diversity import diversity, pairwise_diversity
from rolab.stats.many_methods import critical_difference, friedman, nemenyi
from rolab.stats.mcnemar import mcnemar, mcnemar_from_counts, mcnemar_z
from rolab.stats.multiple import cochran_q, holm, mcnemar_pairs
from rolab.stats.ranks import average_ranks, benefit, dataset_ranks, win_tie_loss
from rolab.stats.resampled import corrected_t_test
from rolab.stats.scores import confusion_matrix, kappa, rmse
from rolab.stats.two_methods import sign_test, wilcoxon, wins_needed

__all__ = [
    "agreement",
    "average_ranks",
    "benefit",
    "bias_variance",
    "cochran_q",
    "confusion_matrix",
    "corrected_t_test",
    "critical_difference",
    "dataset_ranks",
    "disjoint_parts_test",
    "diversity",
    "friedman",
    "holm",
    "kappa",
    "mcnemar",
    "mcnemar_from_counts",
    "mcnemar_pairs",
    "mcnemar_z",
    "nemenyi",
    "pairwise_diversity",
    "rmse",
    "sign_test",
    "wilcoxon",
    "win_tie_loss",
    "wins_needed",
]
