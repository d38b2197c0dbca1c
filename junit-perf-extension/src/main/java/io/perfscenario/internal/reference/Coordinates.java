package io.perfscenario.internal.reference;

/** One jar of a Maven repository. The classifier is empty for most. */
record Coordinates(String group, String name, String version, String classifier) {
    String artifact() {
        return group + ":" + name;
    }

    @Override
    public String toString() {
        return artifact() + ":" + version + (classifier.isEmpty() ? "" : ":" + classifier);
    }
}
