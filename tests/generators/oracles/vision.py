import math
from itertools import combinations, count, product, takewhile

import numpy as np
from scipy import signal
from scipy.spatial import distance

from tests.generators.differences import slope


def windows_that_fit(length, k, stride, dilation):
    taps = [tap * dilation for tap in range(k)]
    return len(list(takewhile(lambda start: start + taps[-1] < length, count(0, stride))))


def conv_output_size(n, k, padding=0, stride=1, dilation=1):
    return {"size": windows_that_fit(len(np.pad(np.ones(n), padding)), k, stride, dilation)}


def conv_output_size_mistakes(n, k, padding=0, stride=1, dilation=1):
    padded = n + 2 * padding
    return {
        "size": {
            "no-plus-one": windows_that_fit(padded, k, stride, dilation) - 1,
            "padded-once": windows_that_fit(n + padding, k, stride, dilation),
            "ignored-dilation": windows_that_fit(padded, k, stride, 1),
            "rounded-up": windows_that_fit(padded + stride - 1, k, stride, dilation),
        }
    }


def conv_by_hand(image, kernel, bias):
    output = signal.correlate2d(image, kernel, mode="valid") + bias
    return {"top_left": output[0, 0], "bottom_right": output[1, 1]}


def conv_by_hand_mistakes(image, kernel, bias):
    flipped = signal.convolve2d(image, kernel, mode="valid") + bias
    return {
        part: {
            "flipped-kernel": flipped[place, place],
            "bias-per-product": conv_by_hand(image, kernel, 4 * bias)[part],
            "no-bias": conv_by_hand(image, kernel, 0)[part],
        }
        for place, part in enumerate(["top_left", "bottom_right"])
    }


def conv_layer_cost(k, channels_in, channels_out, height, width):
    """With inputs and weights of 1, each output equals the number of products in its sum."""
    filters, biases = np.ones((channels_out, channels_in, k, k)), np.ones(channels_out)
    image = np.ones((channels_in, height + k - 1, width + k - 1))
    patches = np.lib.stride_tricks.sliding_window_view(image, (k, k), axis=(1, 2))
    output = np.tensordot(filters, patches, axes=([1, 2, 3], [0, 3, 4]))
    return {"parameters": filters.size + biases.size, "multiply_adds": output.sum()}


def conv_layer_cost_mistakes(k, channels_in, channels_out, height, width):
    right = conv_layer_cost(k, channels_in, channels_out, height, width)
    one_channel = conv_layer_cost(k, 1, channels_out, height, width)
    return {
        "parameters": {
            "no-biases": right["parameters"] - channels_out,
            "no-input-channels": one_channel["parameters"],
            "per-position": right["parameters"] * height * width,
        },
        "multiply_adds": {
            "counted-biases": right["multiply_adds"] + channels_out * height * width,
            "no-input-channels": one_channel["multiply_adds"],
            "counted-flops": 2 * right["multiply_adds"],
        },
    }


def grouped_weights(k, channels_in, channels_out, groups=1):
    return np.empty((channels_out, channels_in // groups, k, k)).size


def separable_conv_saving(k, channels_in, channels_out):
    depthwise = grouped_weights(k, channels_in, channels_in, groups=channels_in)
    return {
        "weights": depthwise + grouped_weights(1, channels_in, channels_out),
        "share": 1 / channels_out + 1 / k**2,
    }


def separable_conv_saving_mistakes(k, channels_in, channels_out):
    share = separable_conv_saving(k, channels_in, channels_out)["share"]
    on_outputs = grouped_weights(k, channels_out, channels_out, groups=channels_out)
    return {
        "weights": {
            "no-pointwise": grouped_weights(k, channels_in, channels_in, groups=channels_in),
            "depthwise-on-outputs": on_outputs + grouped_weights(1, channels_in, channels_out),
        },
        "share": {"inverted": 1 / share, "share-saved": 1 - share},
    }


def pooled(grid, kind, row, column, stride=2):
    windows = np.lib.stride_tricks.sliding_window_view(np.array(grid), (2, 2))[::stride, ::stride]
    outputs = {"max": np.max, "average": np.mean}[kind](windows, axis=(2, 3))
    return outputs[math.ceil(row / 2) - 1, math.ceil(column / 2) - 1]


def pooling_by_hand(grid, kind, row, column, upstream):
    def loss(entry):
        changed = np.array(grid, dtype=float)
        changed[row - 1, column - 1] = entry
        return upstream * pooled(changed, kind, row, column)

    return {
        "output": pooled(grid, kind, row, column),
        "gradient": slope(loss, grid[row - 1][column - 1]),
    }


def pooling_by_hand_mistakes(grid, kind, row, column, upstream):
    return {
        "output": {
            "stride-one": pooled(grid, kind, row, column, stride=1),
            "other-pooling": pooled(grid, "average" if kind == "max" else "max", row, column),
        },
        "gradient": {"shared": upstream / 4, "copied": upstream},
    }


def span_seen(kernels, strides):
    """Follows one unit's connections back to the input."""
    units = {0}
    for k, stride in zip(reversed(kernels), reversed(strides), strict=True):
        units = {unit * stride + tap for unit in units for tap in range(k)}
    return max(units) - min(units) + 1


def receptive_field(kernels, strides):
    return {"second": span_seen(kernels[:2], strides[:2]), "field": span_seen(kernels, strides)}


def receptive_field_mistakes(kernels, strides):
    return {
        part: {
            "added-kernels": sum(kernels[:depth]),
            "own-stride": span_seen([1, *kernels[:depth]], [*strides[:depth], 1]),
            "ignored-strides": span_seen(kernels[:depth], [1] * depth),
        }
        for part, depth in (("second", 2), ("field", 3))
    }


def transposed_conv_size(n, k, stride, padding):
    """The shortest input that the ordinary convolution maps to n outputs."""
    fits = (size for size in count(1) if windows_that_fit(size + 2 * padding, k, stride, 1) >= n)
    return {"size": next(fits)}


def transposed_conv_size_mistakes(n, k, stride, padding):
    upsampled = signal.upfirdn(np.ones(k), np.ones(n), up=stride)
    return {
        "size": {
            "times-stride": n * stride,
            "added-padding": len(np.pad(upsampled, padding)),
            "one-stride-too-many": transposed_conv_size(n + 1, k, stride, padding)["size"],
        }
    }


def cells(box, extra=0):
    x1, y1, x2, y2 = box
    return set(product(range(x1, x2 + extra), range(y1, y2 + extra)))


def box_iou(a, b):
    shared = len(cells(a) & cells(b))
    return {"intersection": shared, "iou": shared / len(cells(a) | cells(b))}


def box_iou_mistakes(a, b):
    masks = [[cell in box for cell in cells(a) | cells(b)] for box in (cells(a), cells(b))]
    dice = 1 - distance.dice(*masks)
    gap = [min(a[2], b[2]), min(a[3], b[3]), max(a[0], b[0]), max(a[1], b[1])]
    return {
        "intersection": {
            "negative-overlaps": len(cells(gap)),
            "counted-pixels": len(cells(a, extra=1) & cells(b, extra=1)),
        },
        "iou": {"summed-areas": dice / 2, "dice": dice},
    }


def beaten_by(rivals, box, scores, ious, threshold):
    return any(scores[rival] > scores[box] and ious[rival][box] > threshold for rival in rivals)


def nms_by_hand(scores, ious, threshold):
    """The one subset whose members are exactly the boxes that no member beats."""
    (kept,) = (
        subset
        for size in range(1, 5)
        for subset in combinations(range(4), size)
        if all(
            (box in subset) != beaten_by(subset, box, scores, ious, threshold) for box in range(4)
        )
    )
    return {"kept": ["ABCD"[box] for box in kept]}


def nms_by_hand_mistakes(scores, ious, threshold):
    unbeaten = [box for box in range(4) if not beaten_by(range(4), box, scores, ious, threshold)]
    return {
        "kept": {
            "suppressed-box-suppresses": ["ABCD"[box] for box in unbeaten],
            "listed-order": nms_by_hand([4, 3, 2, 1], ious, threshold)["kept"],
        }
    }
