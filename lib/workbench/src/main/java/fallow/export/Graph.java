package fallow.export;

import ai.onnx.proto.OnnxMl.AttributeProto;
import ai.onnx.proto.OnnxMl.GraphProto;
import ai.onnx.proto.OnnxMl.NodeProto;
import ai.onnx.proto.OnnxMl.TensorProto;
import ai.onnx.proto.OnnxMl.TensorProto.DataType;
import ai.onnx.proto.OnnxMl.ValueInfoProto;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** An ONNX graph as it is built. All that it computes are rows, of shape 1 × width. */
final class Graph {
    /** Of 2020, so that old and small runtimes have it too. */
    static final int OPERATOR_SET = 13;

    private static final String MEMORY = "memory";

    private final GraphProto.Builder proto = GraphProto.newBuilder().setName("agent");
    private final List<Row> nextMemory = new ArrayList<>();
    private int memoryWidth;
    private int names;

    /** A tensor. In arithmetic, a row of width 1 stands for that number in every column. */
    final class Row {
        private final String name;
        final int width;

        private Row(String name, int width) {
            this.name = name;
            this.width = width;
        }

        Row plus(Row other) {
            return apply("Add", other);
        }

        Row minus(Row other) {
            return apply("Sub", other);
        }

        Row times(Row other) {
            return apply("Mul", other);
        }

        /** An operator that works column by column, such as Tanh or Max. */
        Row apply(String operator, Row... others) {
            List<Row> operands =
                    Stream.concat(Stream.of(this), Stream.of(others)).toList();
            int widest = operands.stream().mapToInt(row -> row.width).max().orElseThrow();
            return node(operator, widest, operands);
        }

        Row columns(int first, int count) {
            return first == 0 && count == width
                    ? this
                    : node("Slice", count, List.of(this, whole(first), whole(first + count), whole(1)));
        }

        /** x·W + b, from the rows of W and then b. */
        Row affine(float[] weights, float[] bias) {
            // An agent that sees nothing has no inputs, and runtimes differ on empty products.
            return width == 0
                    ? constant(bias)
                    : node("Gemm", bias.length, List.of(this, matrix(width, weights), constant(bias)));
        }

        /** The index of the first largest column, of shape 1. */
        Row argMax() {
            return node("ArgMax", 1, List.of(this), attribute("axis", 1), attribute("keepdims", 0));
        }

        /** The sums of the first column, the first two, and so on. */
        Row runningSums() {
            Row axis = stored(
                    TensorProto.newBuilder().setDataType(DataType.INT64_VALUE).addInt64Data(1), 1);
            return node("CumSum", width, List.of(this, axis));
        }

        Row sum() {
            return node("ReduceSum", 1, List.of(this));
        }

        /** 1 in each column that is larger than the other row's, and else 0. */
        Row above(Row other) {
            Row larger = apply("Greater", other);
            return node("Cast", larger.width, List.of(larger), attribute("to", DataType.FLOAT_VALUE));
        }

        Row clamped(float least, float most) {
            return apply("Max", constant(least)).apply("Min", constant(most));
        }

        Row modulo(int divisor) {
            return node("Mod", width, List.of(this, constant(divisor)), attribute("fmod", 1));
        }

        /** A row of width 1 in the shape 1. */
        Row flat() {
            return node("Reshape", width, List.of(this, whole(width)));
        }
    }

    Row input(String name, int width) {
        proto.addInput(declared(name, DataType.FLOAT, 1, width));
        return new Row(name, width);
    }

    void output(String name, Row value, DataType type, int... shape) {
        proto.addNode(NodeProto.newBuilder()
                .setOpType("Identity")
                .addInput(value.name)
                .addOutput(name));
        proto.addOutput(declared(name, type, shape));
    }

    /** Keeps a row from slot to slot, starting from zeros, and gives its new value. Calls must not be nested. */
    Row remembered(int width, UnaryOperator<Row> update) {
        // The memory's own width is known only at the end.
        Row before = new Row(MEMORY, Integer.MAX_VALUE).columns(memoryWidth, width);
        memoryWidth += width;
        Row next = update.apply(before);
        nextMemory.add(next);
        return next;
    }

    Row constant(float... values) {
        return matrix(1, values);
    }

    Row joined(List<Row> parts) {
        int width = parts.stream().mapToInt(part -> part.width).sum();
        return parts.size() == 1 ? parts.get(0) : node("Concat", width, parts, attribute("axis", 1));
    }

    /** Adds the memory's input and output, where anything is {@link #remembered}. */
    GraphProto finish() {
        if (memoryWidth > 0) {
            input(MEMORY, memoryWidth);
            output("next_memory", joined(nextMemory), DataType.FLOAT, 1, memoryWidth);
        }
        return proto.build();
    }

    private Row node(String operator, int width, List<Row> operands, AttributeProto... attributes) {
        var result = new Row(operator + names++, width);
        proto.addNode(NodeProto.newBuilder()
                .setOpType(operator)
                .addAllInput(operands.stream().map(row -> row.name).toList())
                .addAllAttribute(List.of(attributes))
                .addOutput(result.name));
        return result;
    }

    private Row matrix(int rows, float[] values) {
        int columns = values.length / rows;
        var tensor = TensorProto.newBuilder()
                .setDataType(DataType.FLOAT_VALUE)
                .addDims(rows)
                .addDims(columns);
        for (float value : values) {
            tensor.addFloatData(value);
        }
        return stored(tensor, columns);
    }

    private Row whole(int value) {
        return stored(
                TensorProto.newBuilder()
                        .setDataType(DataType.INT64_VALUE)
                        .addDims(1)
                        .addInt64Data(value),
                1);
    }

    private Row stored(TensorProto.Builder tensor, int width) {
        var row = new Row("constant" + names++, width);
        proto.addInitializer(tensor.setName(row.name));
        return row;
    }

    private static AttributeProto attribute(String name, int value) {
        return AttributeProto.newBuilder()
                .setName(name)
                .setType(AttributeProto.AttributeType.INT)
                .setI(value)
                .build();
    }

    private static ValueInfoProto.Builder declared(String name, DataType type, int... shape) {
        var value = ValueInfoProto.newBuilder().setName(name);
        var tensor = value.getTypeBuilder().getTensorTypeBuilder().setElemType(type.getNumber());
        for (int size : shape) {
            tensor.getShapeBuilder().addDimBuilder().setDimValue(size);
        }
        return value;
    }
}
