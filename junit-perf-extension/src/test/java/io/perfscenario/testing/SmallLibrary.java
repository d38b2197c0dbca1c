package io.perfscenario.testing;

/** Libraries for a sample project to gain or lose. Neither JUnit nor the extension brings any of them. */
public enum SmallLibrary {
    INJECT("javax.inject:javax.inject:1", "javax.inject.Inject"),
    AOP("aopalliance:aopalliance:1.0", "org.aopalliance.aop.Advice"),
    FAILURE_ACCESS(
            "com.google.guava:failureaccess:1.0.1", "com.google.common.util.concurrent.internal.InternalFutures"),
    JCIP("net.jcip:jcip-annotations:1.0", "net.jcip.annotations.Immutable"),
    LOGGING_API("org.slf4j:slf4j-api:2.0.17", "org.slf4j.spi.SLF4JServiceProvider"),
    LOGGING_BACK_END("org.slf4j:slf4j-nop:2.0.17", "org.slf4j.nop.NOPServiceProvider"),
    OBJENESIS("org.objenesis:objenesis:3.3", "org.objenesis.Objenesis"),
    JETBRAINS("org.jetbrains:annotations:13.0", "org.jetbrains.annotations.NotNull"),
    COMMON_ANNOTATIONS("javax.annotation:javax.annotation-api:1.3.2", "javax.annotation.Priority"),
    AUTOLINK("org.nibor.autolink:autolink:0.11.0", "org.nibor.autolink.LinkType");

    private final String coordinates;
    private final String type;

    SmallLibrary(String coordinates, String type) {
        this.coordinates = coordinates;
        this.type = type;
    }

    /** As {@link SampleRepository#dependOn} takes it. */
    public String at(String scope) {
        return coordinates + ":" + scope;
    }

    /** The name of one of its classes. */
    public String type() {
        return type;
    }
}
