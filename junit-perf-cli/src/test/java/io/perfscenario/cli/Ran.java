package io.perfscenario.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.stream.Stream;

/** A finished run of the command line. */
record Ran(int exit, String out, String err) {
    static Ran cli(Object... arguments) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int exit = Main.run(
                Main.commandLine().setOut(new PrintWriter(out)).setErr(new PrintWriter(err)),
                Stream.of(arguments).map(Object::toString).toArray(String[]::new));
        return new Ran(exit, out.toString(), err.toString());
    }

    /** Asserts the exit code, and returns all that was printed. */
    String exiting(int expected) {
        assertThat(exit).as(out + err).isEqualTo(expected);
        return out + err;
    }
}
