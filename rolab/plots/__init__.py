"""Result in, plotly Figure out."""

from rolab.plots.by_method import method_dots, method_rows
from rolab.plots.clouds import kappa_error
from rolab.plots.mcnemar import false_alarm_rates
from rolab.plots.paper2015 import z_against_size, z_over_seeds
from rolab.plots.ranks import benefit_bars, critical_difference_diagram, ranks_against_paper

__all__ = [
    "benefit_bars",
    "critical_difference_diagram",
    "false_alarm_rates",
    "kappa_error",
    "method_dots",
    "method_rows",
    "ranks_against_paper",
    "z_against_size",
    "z_over_seeds",
]
