"""Attention, and the kernel-weighted average that it is."""

import numpy as np

from course_lib._types import Array
from course_lib.deep.rules import log_softmax


def attention(queries: Array, keys: Array, values: Array) -> Array:
    """softmax(q·k / √d) @ values. Shapes: queries (n, d), keys (m, d), values (m, c)."""
    return np.exp(log_softmax(queries @ keys.T / np.sqrt(keys.shape[1]))) @ values


def kernel_average(K: Array, values: Array) -> Array:
    """Nadaraya and Watson's Σⱼ Kᵢⱼ vⱼ / Σⱼ Kᵢⱼ. Shapes: K (n, m), values (m, c)."""
    return K / K.sum(axis=1, keepdims=True) @ values
