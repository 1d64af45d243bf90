"""Our graph layers against PyTorch Geometric's."""

import subprocess

import numpy as np
import pytest
import torch
from safetensors.torch import save_file
from torch_geometric.nn import GATConv, RGCNConv

NODES, WIDTH, TYPES, BASES = 30, 48, 5, 3


@pytest.fixture
def graph():
    """Some edges come twice, and the last node has none."""
    torch.manual_seed(0)
    return torch.randn(NODES, WIDTH), torch.randint(NODES - 1, (2, 200)), torch.randint(TYPES, (200,))


def ours(build, folder, kind, x, edges, types, weights):
    arrays = {f"layer.{name}": value for name, value in weights.items()}
    arrays |= {"x": x, "edges": torch.cat([edges, types[None]]).T.float()}
    save_file({name: value.detach().contiguous() for name, value in arrays.items()}, folder / "graph")
    command = [build / "bin/graph_probe", folder / "graph", kind, str(TYPES), str(BASES)]
    return np.loadtxt(subprocess.check_output(command, text=True).splitlines())


def test_rgcn(build, tmp_path, graph):
    layer = RGCNConv(WIDTH, WIDTH, TYPES, num_bases=BASES)
    torch.nn.init.normal_(layer.bias)
    weights = {
        "coefficients": layer.comp,
        "bases.weight": torch.cat([layer.root, *layer.weight]).T,
        "bases.bias": layer.bias[None],
    }
    found = ours(build, tmp_path, "rgcn", *graph, weights)
    np.testing.assert_allclose(found, layer(*graph).detach(), atol=2e-5)


def test_gat(build, tmp_path, graph):
    x, edges, _ = graph
    edges = edges[:, edges[0] != edges[1]]
    layer = GATConv(WIDTH, WIDTH // BASES, heads=BASES)
    torch.nn.init.normal_(layer.bias)
    weights = {
        "projection.weight": layer.lin.weight,
        "attention": torch.stack([layer.att_src.flatten(), layer.att_dst.flatten()]),
        "bias": layer.bias[None],
    }
    looped = torch.cat([edges, torch.arange(NODES).expand(2, -1)], 1)
    found = ours(build, tmp_path, "gat", x, looped, torch.zeros_like(looped[0]), weights)
    np.testing.assert_allclose(found, layer(x, edges).detach(), atol=2e-5)
