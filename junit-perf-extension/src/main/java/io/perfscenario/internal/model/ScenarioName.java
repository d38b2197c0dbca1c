package io.perfscenario.internal.model;

/**
 * What a scenario is called.
 *
 * @param key the full name, unique in a module, such as {@code com.shop.ScanTest#scan[1000]}
 * @param title the short name for messages, such as {@code ScanTest.scan[1000]}
 * @param testClass the binary name of its class
 */
public record ScenarioName(String key, String title, String testClass, String method) {

    /** The class as Surefire's {@code -Dtest} takes it. */
    public String selector() {
        return testClass.substring(testClass.lastIndexOf('.') + 1);
    }
}
