"""nbgrader's Execute step, made to outlast endless loops, crashes, warnings and floods."""

import os
import subprocess
import sys
import tempfile
from copy import deepcopy
from typing import Any

from jupyter_client.kernelspec import NATIVE_KERNEL_NAME, KernelSpecManager
from nbclient.exceptions import CellTimeoutError, DeadKernelError
from nbformat import NotebookNode, v4
from nbgrader.preprocessors import Execute

from rolab.grading import confinement
from rolab.grading.mending import role

TIMED_OUT, CRASHED, NOT_RUN = "CellTimeoutError", "KernelCrashed", "NotRun"
MAX_RESTARTS = 4
MAX_MEMORY = 2 * 2**30  # bytes for one kernel, where the system can enforce it
MAX_OUTPUTS, MAX_CHARACTERS = 100, 10_000  # for a cell, and for each piece that it prints
IMPORT_SECONDS = 120  # the first import from a cold disk is not the student's fault
ONE_THREAD = dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"], "1")
NO_INSTALLING = {"PIP_DRY_RUN": "1", "PIP_NO_INDEX": "1"}  # for a pip that `mend` cannot see


class _Restart(Exception):
    """The kernel is dead, or deaf to interrupts."""


class SturdyExecute(Execute):
    """A cell that takes the kernel down fails, and the notebook runs again without it."""

    environment: dict[str, str]
    home: str | None = None  # if it is given, the kernel is confined to it

    def preprocess(self, nb: NotebookNode, resources: Any = None, km: Any = None) -> Any:
        self.failed: dict[int, NotebookNode] = {}  # the error of each cell not to be run again
        self.restarts = 0
        self.store_widget_state, self.record_timing = True, False
        while True:
            try:
                with tempfile.TemporaryDirectory() as self.sockets:
                    done, resources = super().preprocess(deepcopy(nb), resources)
            except _Restart:
                self.restarts += 1
            else:
                done.metadata.pop("widgets", None)
                return done, resources

    def create_kernel_manager(self) -> Any:
        manager = super().create_kernel_manager()
        if manager.kernel_name == NATIVE_KERNEL_NAME:  # this Python, whatever else has that name
            manager.kernel_spec_manager = KernelSpecManager(kernel_dirs=[])
        if sys.platform != "win32":  # kernels that start together can pick the same TCP port
            manager.connection_file = os.path.join(self.sockets, "kernel.json")
            manager.transport = "ipc"
            manager.ip = os.path.join(self.sockets, "kernel")
        if self.home:
            command = manager.format_kernel_cmd
            before = confinement.launcher([self.home, self.sockets])
            after = [f"--IPKernelApp.exec_lines={confinement.SHELL_WITHOUT_TERMINAL}"]
            manager.format_kernel_cmd = lambda **given: before + command(**given) + after
        return manager

    def setup_kernel(self, **options: Any) -> Any:
        env = {**self.environment, **ONE_THREAD, **NO_INSTALLING}
        silence = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        return super().setup_kernel(**{**options, **silence, "env": env})

    def preprocess_cell(self, cell: NotebookNode, resources: Any, index: int) -> Any:
        if index == 0:
            self._limit_memory()
        if cell.cell_type != "code":
            return cell, resources
        if index in self.failed:
            cell.outputs = [self.failed[index]]
        elif self.restarts >= MAX_RESTARTS and index > max(self.failed):
            cell.outputs = [_error(NOT_RUN, "was not run, because the kernel kept crashing")]
        else:
            self._run(cell, resources, index)
        errors = [output for output in cell.outputs if output.output_type == "error"]
        if errors and self._is_setup(cell):  # every test would fail, through no fault of the work
            raise ValueError(f"the lab's first cell failed: {errors[0].ename}: {errors[0].evalue}")
        return cell, resources

    def output(self, outs: list[NotebookNode], msg: Any, display_id: Any, cell_index: int) -> Any:
        content = msg["content"]
        if content.get("name") == "stderr":  # nbgrader would fail a right answer for a warning
            content["name"] = "stdout"
        if "text" in content:
            content["text"] = content["text"][-MAX_CHARACTERS:]
        if "data" in content:  # the formgrader would run a student's HTML and JavaScript
            kept = {kind: content["data"].get(kind) for kind in ("text/plain", "image/png")}
            content["data"] = {kind: value for kind, value in kept.items() if value}
        if len(outs) >= MAX_OUTPUTS and msg["msg_type"] not in ("error", "execute_result"):
            return None
        return super().output(outs, msg, None, cell_index)

    def _run(self, cell: NotebookNode, resources: Any, index: int) -> None:
        self.timeout_func = self._seconds_for
        overran = _error(TIMED_OUT, f"was stopped after {self._seconds_for(cell)} s: endless loop?")
        try:
            super().preprocess_cell(cell, resources, index)
        except (DeadKernelError, CellTimeoutError) as error:
            crashed = isinstance(error, DeadKernelError)
            self.failed[index] = _error(CRASHED, "crashed the kernel") if crashed else overran
            self.shutdown_kernel = "immediate"
            raise _Restart from None
        if any(output.get("ename") == TIMED_OUT for output in cell.outputs):
            self.failed[index] = overran
            cell.outputs = [overran]
        elif role(cell).get("grade") and cell.source.rstrip().endswith(".earned"):
            _keep_only_the_marks(cell)

    def _is_setup(self, cell: NotebookNode) -> bool:
        first = next((c for c in self.nb.cells if c.cell_type == "code" and role(c)), None)
        return cell is first and bool(role(cell).get("locked")) and not role(cell)["grade"]

    def _seconds_for(self, cell: NotebookNode) -> Any:
        if self.timeout is None or self.timeout <= 0:
            return None
        if self._is_setup(cell):
            return max(self.timeout, IMPORT_SECONDS)
        # One endless function can stall every cell that calls it.
        has_overrun = any(error.ename == TIMED_OUT for error in self.failed.values())
        return max(self.timeout // 3, 1) if has_overrun else self.timeout

    def _limit_memory(self) -> None:
        if sys.platform == "linux" and (pid := getattr(self.km.provisioner, "pid", None)):
            import resource

            _, ceiling = resource.prlimit(pid, resource.RLIMIT_DATA)
            if ceiling == resource.RLIM_INFINITY or ceiling > MAX_MEMORY:
                resource.prlimit(pid, resource.RLIMIT_DATA, (MAX_MEMORY, MAX_MEMORY))


def _keep_only_the_marks(cell: NotebookNode) -> None:
    """nbgrader gives full marks if the first result is absent or not a number. A student's own
    IPython settings can bring about either."""
    results = [output for output in cell.outputs if output.output_type == "execute_result"]
    cell.outputs = [output for output in cell.outputs if output not in results]
    if results and results[-1].data.get("text/plain", "").replace(".", "", 1).isdigit():
        cell.outputs.append(results[-1])
    elif not any(output.output_type == "error" for output in cell.outputs):
        cell.outputs.append(_error(NOT_RUN, "showed no marks: IPython's display was altered"))


def _error(name: str, what_happened: str) -> NotebookNode:
    traceback = [f"This cell {what_happened}"]
    return v4.new_output("error", ename=name, evalue=what_happened, traceback=traceback)
