package io.perfscenario.internal.measure;

import io.perfscenario.internal.model.ForkSample;
import io.perfscenario.internal.protocol.Jvm;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * What one fork brought back.
 *
 * @param loaded the classes that it loaded, by class path entry, if that was asked for
 */
public record Measured(ForkSample sample, Jvm jvm, Map<Path, List<String>> loaded) {}
