// The hunt on the site, where panels.hunt cannot run. It keeps the same state as that does.
(scores, blanks) =>
  ({ depth, members, seed, opened }, memory) => {
    const state = memory.get("hunt") ?? {};
    const setting = depth ? [depth, members, seed] : [0, 1, 0]; // one NB draws nothing
    const earlier = Array.isArray(state.tries) ? state.tries.map(String) : [];
    const keys = [...new Set([...earlier, String(setting)])].filter((key) => key in scores);
    const tries = keys.map((key) => key.split(",").map(Number));
    memory.set("hunt", { tries, at: [depth, members, seed], opened: opened || state.opened === true });

    const numbers = keys.map((_, index) => index + 1);
    const [validation, sealed] = ["validation", "sealed"].map((rows) => keys.map((key) => scores[key][rows]));
    const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;
    const best = validation.indexOf(Math.max(...validation));
    const now = keys.indexOf(String(setting));

    const { data: traces, layout: frame } = structuredClone(blanks[Number(opened)]);
    const one = (values, index) => ({ x: [index + 1], y: [values[index]] });
    const places = [
      { x: numbers, y: numbers.map((count) => Math.max(...validation.slice(0, count))) },
      { x: numbers, y: validation },
      one(validation, best),
      one(validation, now),
      ...(opened ? [{ x: numbers, y: sealed }, one(sealed, best)] : []),
    ];
    places.forEach((place, index) => Object.assign(traces[index], place));
    frame.shapes.forEach((line, index) => (line.y0 = line.y1 = mean([validation, sealed][index])));
    const shown = opened ? [...validation, ...sealed] : validation;
    frame.yaxis.range = frame.yaxis2.range = [Math.min(0.61, ...shown) - 0.01, Math.max(0.79, ...shown) + 0.01];
    frame.xaxis.range = frame.xaxis2.range = [0.2, 20 * Math.ceil(keys.length / 20) + 0.8];

    const percent = (share, places = 0) => `${(100 * share).toFixed(places)}%`;
    const lead = (values) => (100 * (values[best] - mean(values))).toFixed(1).replace(/^-0\.0$/, "0.0");
    let caption =
      `This setting gets ${percent(validation[now])} of the validation rows right. Tries so far: ${keys.length}. ` +
      `The best is try ${best + 1} (${scores[keys[best]].name}), with ${percent(validation[best])}.`;
    if (opened)
      caption +=
        `\nOn the sealed rows it gets ${percent(sealed[best], 1)}. Its lead over your average try ` +
        `was ${lead(validation)} points. There, it is ${lead(sealed)}.`;
    return { traces, frame, words: { caption, html: "" }, disabled: depth ? [] : ["members", "seed"] };
  }
