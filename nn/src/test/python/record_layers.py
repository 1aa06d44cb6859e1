"""Records PyTorch's outputs and gradients for ConvolutionTest, in preflab's layouts.

python nn/src/test/python/record_layers.py > nn/src/test/resources/pytorch-layers.json
"""

import json

import torch
from torch import Tensor, nn

ACTIVATIONS = {"RELU": nn.ReLU(), "LEAKY_RELU": nn.LeakyReLU(0.01), "IDENTITY": nn.Identity()}

# (frames, height, width, colours), size, stride, filters, activation, batch norm, dropout
CASES = [
    ((1, 7, 9, 3), 3, 2, 5, "LEAKY_RELU", False, False),
    ((2, 11, 8, 1), 8, 3, 3, "RELU", False, False),
    ((2, 5, 6, 3), 2, 3, 17, "IDENTITY", False, False),
    ((1, 6, 5, 2), 3, 1, 3, "LEAKY_RELU", True, False),
    ((3, 7, 7, 1), 4, 2, 9, "LEAKY_RELU", True, True),
]


def values(tensor: Tensor | None) -> list[float]:
    assert tensor is not None
    return [round(value, 6) for value in tensor.flatten().tolist()]


def record(
    shape: tuple[int, int, int, int],
    size: int,
    stride: int,
    filters: int,
    activation: str,
    batch_norm: bool,
    dropout: bool,
) -> dict[str, object]:
    frames, height, width, colours = shape
    convolution = nn.Conv2d(frames * colours, filters, size, stride)
    norm = [nn.BatchNorm2d(filters)] if batch_norm else []
    layer = nn.Sequential(convolution, *norm, ACTIVATIONS[activation], nn.Dropout(0.25 * dropout))
    images = torch.randn(3, *shape)
    images[2, :, :-1] = images[0, :, :-1]  # A shared background.
    images.requires_grad_()

    def run() -> Tensor:
        planes = images.permute(0, 1, 4, 2, 3).reshape(3, -1, height, width)
        maps: Tensor = layer(planes)
        return maps.permute(0, 2, 3, 1)

    def by_patch(weights: Tensor | None) -> list[float]:
        assert weights is not None
        return values(weights.reshape(filters, frames, colours, size, size).permute(1, 3, 4, 2, 0))

    output = run()
    pull = torch.randn(output.shape)
    output.backward(pull)
    others = list(layer.parameters())[1:]
    layer.eval()
    return {
        "shape": shape,
        "size": size,
        "stride": stride,
        "activation": activation,
        "batch_norm": batch_norm,
        "weights": by_patch(convolution.weight),
        "bias": values(convolution.bias),
        "input": values(images),
        "output": values(output),
        "output_gradient": values(pull),
        "input_gradient": values(images.grad),
        "gradients": [by_patch(convolution.weight.grad), *(values(p.grad) for p in others)],
        "evaluation_output": values(run()),
    } | ({"kept": values((output != 0).int())} if dropout else {})


if __name__ == "__main__":
    torch.manual_seed(0)
    print(json.dumps([record(*case) for case in CASES], separators=(",", ":")))
