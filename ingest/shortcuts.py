"""Two rewrites of open_clip's vision transformer that give the same vectors with less work."""

from typing import Any

import torch
from open_clip.transformer import QuickGELU, ResidualAttentionBlock, VisionTransformer
from torch import nn

_QUICK_GELU_SLOPE = 1.702


def take_shortcuts(tower: Any) -> None:
    """For inference only. Other architectures are left as they are."""
    if type(tower) is not VisionTransformer:
        return
    blocks = tower.transformer.resblocks
    if not all(type(block) is ResidualAttentionBlock for block in blocks):
        return
    for mlp in (block.mlp for block in blocks if isinstance(block.mlp.gelu, QuickGELU)):
        # x·σ(ax) is SiLU(ax) / a, which is one pass over memory and not three.
        mlp.c_fc.weight *= _QUICK_GELU_SLOPE
        mlp.c_fc.bias *= _QUICK_GELU_SLOPE
        mlp.c_proj.weight /= _QUICK_GELU_SLOPE
        mlp.gelu = nn.SiLU(inplace=True)
    if tower.pool_type == "tok" and tower.attn_pool is None:
        blocks[-1] = _ClassTokenOnly(blocks[-1])


class _ClassTokenOnly(nn.Module):
    """The last block, whose output is read for the class token alone."""

    def __init__(self, block: Any) -> None:
        super().__init__()
        self.block = block

    def forward(self, tokens: torch.Tensor, attn_mask: None = None) -> torch.Tensor:
        block, normalised = self.block, self.block.ln_1(tokens)
        token: torch.Tensor = tokens[:, :1] + block.ls_1(block.attention(normalised[:, :1], normalised, normalised))
        token += block.ls_2(block.mlp(block.ln_2(token)))
        return token
