package io.perfscenario.internal.jupiter;

public final class ScenarioExtension implements org.junit.jupiter.api.extension.Extension {}
