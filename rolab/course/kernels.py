"""Running a notebook on this Python, whichever other one the name "python3" is registered for."""

import warnings
from typing import Any

from jupyter_client.kernelspec import KernelSpecManager
from nbclient import NotebookClient

# On Windows, zmq says this of every kernel, and then copes.
warnings.filterwarnings("ignore", "Proactor event loop", RuntimeWarning)


class OwnPythonClient(NotebookClient):
    def create_kernel_manager(self) -> Any:
        self.kernel_name = "python3"  # an editor may have saved a name that only it knows
        manager = super().create_kernel_manager()
        manager.kernel_spec_manager = KernelSpecManager(kernel_dirs=[])  # no folders to search
        return manager
