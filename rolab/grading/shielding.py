"""A student may call a variable `min` or `np`. The lab's own cells go on meaning the real ones."""

import ast
import builtins

from IPython.core.inputtransformer2 import TransformerManager

PREFIX = "_lab_"


def shielded(locked: dict[str, str], open_cells: list[str]) -> dict[str, str]:
    """The locked cells' code, calling its builtins, imports and functions by second names."""
    trees = {name: _tree(source) for name, source in locked.items()}
    given = [statement for tree in trees.values() for statement in tree.body]
    nodes = [node for tree in [*trees.values(), *map(_tree, open_cells)] for node in ast.walk(tree)]
    variables = {name for node in nodes if node not in given for name in _bound(node)}
    used = {node.id for node in nodes if isinstance(node, ast.Name)} - variables - {"super"}
    standard = sorted(name for name in used & vars(builtins).keys() if name[0] != "_")
    tools = {*standard, *(name for node in given for name in _bound(node))} - variables
    for node in nodes:
        if isinstance(node, ast.Name) and node.id in tools:
            node.id = PREFIX + node.id
    code = {}
    for place, (name, tree) in enumerate(trees.items()):
        lines = [f"from builtins import {n} as {PREFIX}{n}" for n in standard if place == 0]
        for node in tree.body:
            lines += [
                ast.unparse(node),
                *(f"{PREFIX}{n} = {n}" for n in _bound(node) if n in tools),
            ]
        code[name] = "\n".join(lines)
    return code


def _tree(source: str) -> ast.Module:
    try:
        return ast.parse(TransformerManager().transform_cell(source))
    except SyntaxError as error:
        raise ValueError(f"A cell of the lab is not valid Python: {error}.") from error


def _bound(node: ast.AST) -> list[str]:
    match node:
        case ast.Import(names) | ast.ImportFrom(_, names):
            return [(n.asname or n.name).partition(".")[0] for n in names if n.name != "*"]
        case ast.FunctionDef(name) | ast.ClassDef(name) | ast.arg(name):
            return [name]
        case ast.Name(name, ast.Store() | ast.Del()) | ast.ExceptHandler(_, str(name)):
            return [name]
    return []
