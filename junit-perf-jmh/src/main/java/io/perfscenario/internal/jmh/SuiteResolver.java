package io.perfscenario.internal.jmh;

import io.perfscenario.internal.platform.TestNode;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Tag;
import org.junit.platform.commons.support.AnnotationSupport;
import org.junit.platform.engine.TestTag;
import org.junit.platform.engine.UniqueId;
import org.junit.platform.engine.discovery.ClassSelector;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.engine.discovery.MethodSelector;
import org.junit.platform.engine.discovery.UniqueIdSelector;
import org.junit.platform.engine.support.descriptor.ClassSource;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.engine.support.discovery.SelectorResolver;

/** Makes JUnit's containers and tests of the classes, methods and unique ids that were selected. */
record SuiteResolver(UniqueId engine) implements SelectorResolver {
    private static final String CLASS = "class";
    private static final String BENCHMARK = "benchmark";

    @Override
    public Resolution resolve(ClassSelector selector, Context context) {
        Class<?> type = selector.getJavaClass();
        if (!JmhEntry.isSuite(type)) {
            return Resolution.unresolved();
        }
        return context.addToParent(parent -> Optional.of(new SuiteNode(engine.append(CLASS, type.getName()), type)))
                .map(suite -> Resolution.match(Match.exact(suite, suite::selectTests)))
                .orElse(Resolution.unresolved());
    }

    /** An IDE runs a test again by the method that it poses as. */
    @Override
    public Resolution resolve(MethodSelector selector, Context context) {
        return JmhEntry.isSuite(selector.getJavaClass())
                ? Resolution.selectors(Set.of(DiscoverySelectors.selectUniqueId(
                        engine.append(CLASS, selector.getClassName()).append(BENCHMARK, selector.getMethodName()))))
                : Resolution.unresolved();
    }

    @Override
    public Resolution resolve(UniqueIdSelector selector, Context context) {
        UniqueId id = selector.getUniqueId();
        if (!id.hasPrefix(engine) || id.equals(engine)) {
            return Resolution.unresolved();
        }
        ClassSelector suite = DiscoverySelectors.selectClass(
                id.getSegments().get(engine.getSegments().size()).getValue());
        if (id.getLastSegment().getType().equals(CLASS)) {
            return Resolution.selectors(Set.of(suite));
        }
        return context.addToParent(
                        () -> suite,
                        parent -> Optional.ofNullable(((SuiteNode) parent)
                                        .entries.get(id.getLastSegment().getValue()))
                                .map(entry -> new BenchmarkNode(id, entry, parent.getTags())))
                .map(test -> Resolution.match(Match.exact(test)))
                .orElse(Resolution.unresolved());
    }

    static final class SuiteNode extends TestNode {
        final Class<?> type;
        private final Map<String, Suite.Entry> entries = new LinkedHashMap<>();

        private SuiteNode(UniqueId id, Class<?> type) {
            super(id, type.getSimpleName(), ClassSource.from(type), tagsOf(type));
            this.type = type;
            Suite.entriesOf(type).forEach(entry -> entries.put(entry.name().method(), entry));
        }

        private static Set<TestTag> tagsOf(Class<?> type) {
            return AnnotationSupport.findRepeatableAnnotations(type, Tag.class).stream()
                    .map(Tag::value)
                    .filter(TestTag::isValid)
                    .map(TestTag::create)
                    .collect(Collectors.toSet());
        }

        private Set<UniqueIdSelector> selectTests() {
            return entries.keySet().stream()
                    .map(name -> DiscoverySelectors.selectUniqueId(getUniqueId().append(BENCHMARK, name)))
                    .collect(Collectors.toCollection(LinkedHashSet::new));
        }

        @Override
        public String getLegacyReportingName() {
            return type.getName();
        }
    }

    /** It poses as a method of its class, since that is all that Maven and Gradle can select. */
    static final class BenchmarkNode extends TestNode {
        final Suite.Entry entry;

        private BenchmarkNode(UniqueId id, Suite.Entry entry, Set<TestTag> tags) {
            super(
                    id,
                    entry.displayName(),
                    MethodSource.from(entry.name().testClass(), entry.name().method()),
                    tags);
            this.entry = entry;
        }

        @Override
        public String getLegacyReportingName() {
            return entry.name().method();
        }
    }
}
