"""The plain kinds of condition, which the editor and the goals put in words."""

import ast

from game.sim.expressions import literal

SIGNS = {ast.Eq: "=", ast.Lt: "<", ast.Gt: ">", ast.LtE: "<=", ast.GtE: ">="}


def comparison(tree: ast.expr) -> tuple[str, str, str | float] | None:
    """One reading against a number, or one touch.

    >>> from game.sim.expressions import condition
    >>> [comparison(condition(text).tree) for text in ("count( gem )≤−1", "a touches b", "a > b")]
    [('count(gem)', '<=', -1.0), ('a', 'touches', 'b'), None]
    """
    match tree:
        case ast.Compare(ast.Name(who), [ast.In()], [ast.Name(what)]):
            return who, "touches", what
        case ast.Compare(ast.Name() | ast.Call(ast.Name("count" | "distance")), [sign], [right]):
            if (number := _number(right)) is not None:
                return ast.unparse(tree.left), SIGNS[type(sign)], number
    return None


def _number(node: ast.expr) -> float | None:
    if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.USub):
        return (size := literal(node.operand)) and -size
    return literal(node)
