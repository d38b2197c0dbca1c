package io.perfscenario.internal.protocol;

import io.perfscenario.internal.plan.CallPattern;
import io.perfscenario.internal.plan.CountedCalls;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * What a counting fork is to do. It travels as a file, because the agent needs it before the fork has a connection.
 *
 * @param calls those of the fork that this one is compared with; empty to choose them
 * @param iterations the most calls per thread that the user allows between the run hooks
 */
public record CountRequest(List<CallPattern> patterns, Optional<CountedCalls> calls, Optional<Integer> iterations) {
    private static final String FILE = "request";

    public void write(Path folder) throws IOException {
        try (DataOutputStream out =
                new DataOutputStream(new FileOutputStream(folder.resolve(FILE).toFile()))) {
            out.writeInt(patterns.size());
            for (CallPattern pattern : patterns) {
                out.writeUTF(pattern.type());
                out.writeUTF(pattern.method());
            }
            out.writeInt(calls.map(CountedCalls::warmup).orElse(0));
            out.writeInt(calls.map(CountedCalls::counted).orElse(0));
            out.writeInt(iterations.orElse(0));
        }
    }

    public static CountRequest read(Path folder) throws IOException {
        try (DataInputStream in =
                new DataInputStream(new FileInputStream(folder.resolve(FILE).toFile()))) {
            List<CallPattern> patterns = new ArrayList<>();
            for (int left = in.readInt(); left > 0; left--) {
                patterns.add(new CallPattern(in.readUTF(), in.readUTF()));
            }
            int warmup = in.readInt();
            int counted = in.readInt();
            int iterations = in.readInt();
            return new CountRequest(
                    patterns,
                    counted == 0 ? Optional.empty() : Optional.of(new CountedCalls(warmup, counted)),
                    iterations == 0 ? Optional.empty() : Optional.of(iterations));
        }
    }
}
