package io.perfscenario.internal.report.html;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.samskivert.mustache.DefaultCollector;
import com.samskivert.mustache.Mustache;
import com.samskivert.mustache.MustacheException;
import com.samskivert.mustache.Template;
import io.perfscenario.internal.report.PlainText;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.Iterator;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The HTML templates. Every value is escaped, with its control characters spelt out. An {@link Optional} is a section. */
public final class Templates {
    private static final int MAX_TEXT = 20_000;
    private static final Map<String, Template> COMPILED = new ConcurrentHashMap<>();
    private static final Mustache.Compiler COMPILER = Mustache.compiler()
            .emptyStringIsFalse(true)
            .withCollector(new DefaultCollector() {
                @Override
                public @Nullable Iterator<?> toIterator(Object value) {
                    return value instanceof Optional<?> optional
                            ? optional.stream().iterator()
                            : super.toIterator(value);
                }
            })
            .withFormatter(Templates::text)
            .withLoader(name -> new StringReader(source(name, Templates.class)));

    private Templates() {}

    /** Renders the template that lies beside the view's class. Templates that it includes are this package's. */
    public static String render(String name, Object view) {
        return template(name, view).execute(view);
    }

    /** The same for a page that is too long to hold. */
    public static void render(String name, Object view, Writer out) throws IOException {
        try {
            template(name, view).execute(view, out);
        } catch (MustacheException e) {
            if (e.getCause() instanceof IOException unwritable) {
                throw unwritable;
            }
            throw e;
        }
    }

    private static Template template(String name, Object view) {
        return COMPILED.computeIfAbsent(name, unused -> COMPILER.compile(source(name, view.getClass())));
    }

    private static String text(Object value) {
        // A double is a coordinate, for which two decimals are plenty.
        return value instanceof Double number
                ? Double.toString(Math.round(number * 100) / 100.0)
                : PlainText.visible(PlainText.excerpt(value.toString(), MAX_TEXT));
    }

    private static String source(String name, Class<?> neighbour) {
        String file = name.contains(".") ? name : name + ".mustache";
        try (InputStream in = Objects.requireNonNull(neighbour.getResourceAsStream(file), file)) {
            // Indentation is for whoever reads the template, and would be repeated for every scenario.
            return new String(in.readAllBytes(), UTF_8).replaceAll("\\n\\s+", "\n");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
