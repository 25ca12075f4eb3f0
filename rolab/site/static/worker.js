// Runs rolab's own checker, apart from the page, which can then stop an endless loop.
import { loadPyodide } from "./vendor/pyodide/pyodide.mjs";

const COURSE = "/course";
let loading;

async function load(numpy) {
  const [pyodide, checker] = await Promise.all([loadPyodide(), fetch("checker.zip")]);
  await pyodide.loadPackage(new URL(`vendor/pyodide/${numpy}`, location).href);
  pyodide.unpackArchive(await checker.arrayBuffer(), "zip", { extractDir: COURSE });
  pyodide.runPython(`import sys; sys.path.insert(0, "${COURSE}")`);
  return pyodide.pyimport("rolab.site.in_browser").verdict;
}

onmessage = async ({ data: { numpy, request } }) => {
  let problem = "Python could not be loaded. Check your connection, and try again.";
  try {
    const verdict = await (loading ??= load(numpy));
    postMessage({ hasStarted: true });
    problem = "Your code stopped Python itself, perhaps by using up its memory. Change it, and check again.";
    postMessage({ verdict: JSON.parse(verdict(COURSE, JSON.stringify(request))) });
  } catch (error) {
    console.warn(error);
    postMessage({ problem });
  }
};
