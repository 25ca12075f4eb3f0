from scipy.special import logit

WORKING = {
    "04.1": lambda n, k: [0.5 / k, 0.5 / (n - k)],
    "04.2": lambda a, b, c: [-logit(a), -logit(b), -logit(b) - logit(c)],
}
