# %%
def holm(p):
    m = len(p)
    order = sorted(range(m), key=lambda i: p[i])
    adjusted = {}
    before = 0
    times = m
    for i in order:
        value = min(1, max(before, p[i] * times))
        adjusted[i] = value
        before = value
        times -= 1
    return [adjusted[i] for i in range(m)]
