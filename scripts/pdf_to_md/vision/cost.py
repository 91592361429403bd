"""How large an image the agent gets, and what reading it costs."""

from math import ceil

MAX_SIDE_PIXELS = 2000  # Claude Code shrinks anything larger
MAX_PIXELS_PER_POINT = 3.0  # 216 dpi shows the smallest print; more only costs tokens
PATCH_PIXELS = 28  # an image costs one token for each square of this side
TRANSCRIPT_SHARE = 0.4  # a full page of text writes about 1,500 tokens, against 3,700 for its image


def pixels_per_point(width: float, height: float) -> float:
    """One pixel is spared for rounding."""
    return min(MAX_PIXELS_PER_POINT, (MAX_SIDE_PIXELS - 1) / max(width, height, 1.0))


def tokens_to_read(width: float, height: float) -> int:
    scale = pixels_per_point(width, height) / PATCH_PIXELS
    return round(ceil(width * scale) * ceil(height * scale) * (1 + TRANSCRIPT_SHARE))
