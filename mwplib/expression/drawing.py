"""A tree as an SVG picture."""

from __future__ import annotations

from html import escape
from typing import TYPE_CHECKING

from mwplib.expression.printing import symbol

if TYPE_CHECKING:
    from mwplib.expression.tree import Expression

GLYPHS = {"*": "×", "/": "÷", "-": "−", "neg": "−", "==": "=", "!=": "≠", "<=": "≤", ">=": "≥", "sqrt": "√"}
ROW, BOX, GAP, CHARACTER = 48, 28, 10, 8.5  # pixels


def svg(tree: Expression) -> str:
    """Leaves stand side by side, and each operator above the middle of its operands."""
    edges: list[str] = []
    boxes: list[str] = []
    right = bottom = 0.0

    def place(node: Expression, y: float) -> float:
        nonlocal right, bottom
        label = GLYPHS.get(symbol(node), symbol(node))
        width = max(BOX, CHARACTER * len(label) + 14)
        leftmost = right + GAP + width / 2
        below = [place(operand, y + ROW) for operand in node.operands]
        x = max(leftmost, sum(below) / len(below)) if below else leftmost
        right, bottom = max(right, x + width / 2), max(bottom, y + BOX / 2)
        edges.extend(f"M{x:.0f} {y:.0f}L{child:.0f} {y + ROW:.0f}" for child in below)
        fill, radius = ("#cfe6f5", BOX // 2) if below else ("#fbe8c2", 4)
        boxes.append(
            f'<rect x="{x - width / 2:.0f}" y="{y - BOX / 2:.0f}" width="{width:.0f}" height="{BOX}" rx="{radius}" '
            f'fill="{fill}" stroke="#777"/><text x="{x:.0f}" y="{y + 5:.0f}">{escape(label)}</text>'
        )
        return x

    place(tree, GAP + BOX / 2)
    size = f"{right + GAP:.0f}", f"{bottom + GAP:.0f}"
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{size[0]}" height="{size[1]}" viewBox="0 0 {" ".join(size)}" '
        f'font-family="sans-serif" font-size="14" text-anchor="middle"><title>{escape(str(tree))}</title>'
        f'<path d="{"".join(edges)}" stroke="#777"/>{"".join(boxes)}</svg>'
    )
