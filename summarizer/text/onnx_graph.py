"""Writing an ONNX model, whose format is protocol buffers with the fields of onnx.proto.

The `onnx` package does this too, but importing it takes longer than all the rest of a start.
"""

import struct

from summarizer.core.arrays import Array

# The domain of ONNX Runtime's own operators.
FUSED = "com.microsoft"
INPUT = "input"

_IR_VERSION = 8
_OPERATOR_SETS = {"": 17, FUSED: 1}
_ELEMENT_TYPES = {"float32": 1, "int8": 3, "int64": 7}
_FLOAT_ATTRIBUTE, _INT_ATTRIBUTE = 1, 2
_VARINT, _LENGTH_DELIMITED, _FIXED_32 = 0, 2, 5


class Graph:
    """A graph from one tensor of floats, named `INPUT`, to another."""

    def __init__(self) -> None:
        self._nodes: list[bytes] = []
        self._constants: list[bytes] = []

    def add(self, operator: str, *inputs: str | Array, domain: str = "", **options: float) -> str:
        """Apply an operator to named values and to constants. Return the name of its result."""
        output = f"{operator}_{len(self._nodes)}"
        names = [value if isinstance(value, str) else self._constant(value) for value in inputs]
        self._nodes.append(
            _field(1, *names)
            + _field(2, output)
            + _field(4, operator)
            + _field(5, *(_attribute(name, value) for name, value in options.items()))
            + _field(7, domain)
        )
        return output

    def serialize(self, output: str) -> bytes:
        """The model that computes the value named `output`."""
        graph = (
            _field(1, *self._nodes)
            + _field(2, "graph")
            + _field(5, *self._constants)
            + _field(11, _float_tensor_info(INPUT))
            + _field(12, _float_tensor_info(output))
        )
        sets = (_field(1, name) + _field(2, version) for name, version in _OPERATOR_SETS.items())
        return _field(1, _IR_VERSION) + _field(8, *sets) + _field(7, graph)

    def _constant(self, values: Array) -> str:
        name = f"constant_{len(self._constants)}"
        self._constants.append(
            _field(1, *values.shape)
            + _field(2, _ELEMENT_TYPES[values.dtype.name])
            + _field(8, name)
            + _field(9, values.tobytes())
        )
        return name


def _attribute(name: str, value: float) -> bytes:
    if isinstance(value, int):
        return _field(1, name) + _field(3, value) + _field(20, _INT_ATTRIBUTE)
    return _field(1, name) + _field(2, value) + _field(20, _FLOAT_ATTRIBUTE)


def _float_tensor_info(name: str) -> bytes:
    tensor_type = _field(1, _ELEMENT_TYPES["float32"])
    return _field(1, name) + _field(2, _field(1, tensor_type))


def _field(number: int, *values: float | str | bytes) -> bytes:
    parts: list[bytes] = []
    for value in values:
        if isinstance(value, int):
            parts += _varint(number << 3 | _VARINT), _varint(value)
        elif isinstance(value, float):
            parts += _varint(number << 3 | _FIXED_32), struct.pack("<f", value)
        else:
            content = value.encode() if isinstance(value, str) else value
            parts += _varint(number << 3 | _LENGTH_DELIMITED), _varint(len(content)), content
    return b"".join(parts)


def _varint(number: int) -> bytes:
    rest, low_bits = divmod(number, 128)
    return bytes([128 | low_bits]) + _varint(rest) if rest else bytes([low_bits])
