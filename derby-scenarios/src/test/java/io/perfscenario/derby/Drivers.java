package io.perfscenario.derby;

import java.sql.Driver;

/**
 * Derby's drivers, of whichever release is first on the class path. {@code DriverManager} would load every driver that
 * it finds, and so mix the sealed packages of two releases when only the engine or only the client is swapped.
 */
final class Drivers {
    private Drivers() {}

    static Driver embedded() {
        // No derby.log in the working folder: errors reach the scenario as exceptions.
        System.setProperty("derby.stream.error.method", "java.io.OutputStream.nullOutputStream");
        // Statistics that are refreshed in the background could change a plan in the middle of a run.
        System.setProperty("derby.storage.indexStats.auto", "false");
        return load("org.apache.derby.jdbc.EmbeddedDriver", "org.apache.derby.iapi.jdbc.AutoloadedDriver");
    }

    static Driver client() {
        return load("org.apache.derby.jdbc.ClientDriver", "org.apache.derby.client.ClientAutoloadedDriver");
    }

    /** From 10.15 the classic names are in derbytools, which neither the engine nor the client brings along. */
    private static Driver load(String classic, String modular) {
        boolean hasClassic = Drivers.class.getResource("/" + classic.replace('.', '/') + ".class") != null;
        try {
            return Class.forName(hasClassic ? classic : modular)
                    .asSubclass(Driver.class)
                    .getConstructor()
                    .newInstance();
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("Cannot load " + classic + ". Check the Derby jars on the class path.", e);
        }
    }
}
