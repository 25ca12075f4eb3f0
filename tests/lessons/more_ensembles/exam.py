from scipy.stats import hypergeom, poisson

WORKING = {
    "04b.1": lambda mean: [-mean, poisson.pmf(0, mean)],
    "04b.2": lambda k, n: [k, n, k - 1, n - 1, hypergeom.pmf(2, n, 2, k)],
}
