package io.perfscenario.internal.protocol;

import io.perfscenario.internal.plan.CountedCalls;
import io.perfscenario.internal.profile.CallGraph;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * What a counting fork found, per operation.
 *
 * @param metrics by the key of a metric
 * @param coarse the methods that ran and were too large for exact counters
 * @param uncounted the classes that have no counters at all
 */
public record WorkSample(
        CountedCalls calls, Map<String, Double> metrics, CallGraph graph, List<String> coarse, List<String> uncounted) {
    private static final String FILE = "count";

    public void write(Path folder) throws IOException {
        try (DataOutputStream out =
                new DataOutputStream(new BufferedOutputStream(Files.newOutputStream(folder.resolve(FILE))))) {
            out.writeInt(calls.warmup());
            out.writeInt(calls.counted());
            write(out, metrics);
            out.writeInt(graph.calls().size());
            for (CallGraph.Call call : graph.calls()) {
                write(out, List.of(call.caller(), call.callee(), call.origin().name()));
                out.writeDouble(call.times());
                write(out, call.costs());
            }
            write(out, coarse);
            write(out, uncounted);
        }
    }

    /** A fork knows only calls, so this divides by the operations in each. */
    public static WorkSample read(Path folder, long opsPerCall) throws IOException {
        try (DataInputStream in =
                new DataInputStream(new BufferedInputStream(Files.newInputStream(folder.resolve(FILE))))) {
            CountedCalls calls = new CountedCalls(in.readInt(), in.readInt());
            Map<String, Double> metrics = readValues(in, opsPerCall);
            List<CallGraph.Call> graph = new ArrayList<>();
            for (int left = in.readInt(); left > 0; left--) {
                List<String> names = readTexts(in);
                graph.add(new CallGraph.Call(
                        names.get(0),
                        names.get(1),
                        CallGraph.Origin.valueOf(names.get(2)),
                        in.readDouble() / opsPerCall,
                        readValues(in, opsPerCall)));
            }
            return new WorkSample(calls, metrics, new CallGraph(graph, true), readTexts(in), readTexts(in));
        }
    }

    private static void write(DataOutputStream out, Map<String, Double> values) throws IOException {
        write(out, List.copyOf(values.keySet()));
        for (double value : values.values()) {
            out.writeDouble(value);
        }
    }

    private static void write(DataOutputStream out, List<String> texts) throws IOException {
        out.writeInt(texts.size());
        for (String text : texts) {
            out.writeUTF(text);
        }
    }

    private static Map<String, Double> readValues(DataInputStream in, long divisor) throws IOException {
        Map<String, Double> values = new LinkedHashMap<>();
        for (String key : readTexts(in)) {
            values.put(key, in.readDouble() / divisor);
        }
        return values;
    }

    private static List<String> readTexts(DataInputStream in) throws IOException {
        List<String> texts = new ArrayList<>();
        for (int left = in.readInt(); left > 0; left--) {
            texts.add(in.readUTF());
        }
        return texts;
    }
}
