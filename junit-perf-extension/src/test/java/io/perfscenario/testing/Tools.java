package io.perfscenario.testing;

import java.io.IOException;

/** Conditions for {@code @EnabledIf}. In CI the build turns that annotation off, so that a missing tool fails. */
public final class Tools {
    public static final String GRADLE = "io.perfscenario.testing.Tools#hasGradle";
    public static final String GIT_LFS = "io.perfscenario.testing.Tools#hasGitLfs";
    public static final String MOUNT_NAMESPACE = "io.perfscenario.testing.Tools#hasMountNamespace";
    public static final String JDK_25 = "io.perfscenario.testing.Tools#hasJdk25";
    public static final String STRACE_AND_JDK_25 = "io.perfscenario.testing.Tools#hasStraceAndJdk25";

    private Tools() {}

    static boolean hasJdk25() {
        return System.getenv("JDK25_HOME") != null;
    }

    static boolean hasStraceAndJdk25() throws InterruptedException {
        return hasJdk25() && succeeds("strace", "true");
    }

    static boolean hasGradle() throws InterruptedException {
        return succeeds("sh", "-c", "command -v gradle");
    }

    static boolean hasGitLfs() throws InterruptedException {
        return succeeds("git", "lfs", "version");
    }

    static boolean hasMountNamespace() throws InterruptedException {
        String folder = System.getProperty("java.io.tmpdir");
        return succeeds("unshare", "--map-root-user", "--mount", "mount", "-t", "tmpfs", "tmpfs", folder);
    }

    private static boolean succeeds(String... command) throws InterruptedException {
        try {
            return new ProcessBuilder(command).start().waitFor() == 0;
        } catch (IOException notInstalled) {
            return false;
        }
    }
}
